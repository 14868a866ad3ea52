import { Button } from '@blueprintjs/core';
import { CloudDownloadIcon, InfoSignIcon, UploadIcon } from '@blueprintjs/icons';
import { limits, routes, type Coverage } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { useCan } from '../../api/session';
import { formatTime } from '../../ui/format';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';

async function loadCatalogue(file: File | undefined) {
  if (!file) return call(routes.fetchAttackCatalogue);
  if (file.size > limits.attackBundleBytes)
    throw new Error(`${file.name} is larger than ${limits.attackBundleBytes / 2 ** 20} MiB`);
  return call(routes.uploadAttackCatalogue, { bytes: file });
}

/** Says which catalogue the matrix is drawn from, and offers MITRE's. */
export function CatalogueNotice({ version, loadedAt }: Coverage['catalogue']) {
  const canLoad = useCan()('rules:write');
  const picker = useRef<HTMLInputElement>(null);
  const load = useMutation({
    mutationFn: loadCatalogue,
    async onSuccess() {
      await refetchUnder(routes.getAttackCoverage);
      toast.success('ATT&CK catalogue loaded');
    },
  });

  return (
    <>
      <div className="notice attack-notice">
        <InfoSignIcon />
        <p>
          {loadedAt === null
            ? "Only the techniques that your rules cite are shown. Load MITRE's catalogue to see the gaps, and every name."
            : `Enterprise ATT&CK ${version ?? ''}, loaded ${formatTime(loadedAt)}.`}
        </p>
        {canLoad && (
          <div className="row">
            <Button
              size="small"
              icon={<CloudDownloadIcon />}
              text="Fetch from MITRE"
              disabled={load.isPending}
              loading={load.isPending && !load.variables}
              onClick={() => load.mutate(undefined)}
            />
            <Button
              size="small"
              icon={<UploadIcon />}
              text="Upload enterprise-attack.json"
              disabled={load.isPending}
              loading={load.isPending && load.variables !== undefined}
              onClick={() => picker.current?.click()}
            />
            <input
              ref={picker}
              hidden
              type="file"
              accept=".json"
              onChange={({ target }) => {
                if (target.files?.[0]) load.mutate(target.files[0]);
                target.value = '';
              }}
            />
          </div>
        )}
      </div>
      {load.error && <ErrorPanel title="Failed to load the catalogue." error={load.error} />}
    </>
  );
}
