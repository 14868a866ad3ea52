{{- if include "guardianx.bundlesMongodb" . }}
{{ include "guardianx.bundledServer" (dict "root" . "name" "mongodb" "port" 27017 "user" 999 "folder" "/data/db" "values" .Values.mongodb.bundled) }}
          args: [mongod, --replSet=guardianx, --bind_ip_all, --wiredTigerCacheSizeGB=0.5, --quiet]
          # The first probe makes it a replica set of one, which transactions need.
          startupProbe:
            exec:
              command:
                - mongosh
                - --quiet
                - --eval
                - >-
                  const node = db.hello();
                  if (!node.setName) rs.initiate({ _id: 'guardianx', members: [{ _id: 0, host: 'localhost:27017' }] });
                  quit(node.isWritablePrimary ? 0 : 1);
            periodSeconds: 5
            timeoutSeconds: 20
            failureThreshold: 120
{{- end }}
