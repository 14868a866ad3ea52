import { Checkbox } from '@blueprintjs/core';
import {
  microsoft365Schema,
  microsoftStreamIds,
  microsoftStreams,
  type MicrosoftStream,
} from '@guardianx/contracts';
import { useState } from 'react';
import { IntegrationDialog, type IntegrationDialogProps } from '../integrations/integration-dialog';

/** Each API that some streams call, with the permissions that they need on it. */
function permissionsFor(streams: MicrosoftStream[]): [api: string, permissions: string[]][] {
  const byApi = new Map<string, string[]>();
  for (const { api, permissions } of streams.map((id) => microsoftStreams[id]))
    byApi.set(api, [...new Set([...(byApi.get(api) ?? []), ...permissions])]);
  return [...byApi];
}

function Guide({ streams }: { streams: MicrosoftStream[] }) {
  return (
    <ol className="setup-steps" aria-label="Steps">
      <li>
        In the Microsoft Entra admin center, under App registrations, register an app. Its overview
        shows the tenant ID and the client ID.
      </li>
      <li>
        Under API permissions, add these application permissions, and grant admin consent.
        {permissionsFor(streams).map(([api, permissions]) => (
          <div key={api} className="row">
            <span className="muted">{api}</span>
            {permissions.map((permission) => (
              <code key={permission}>{permission}</code>
            ))}
          </div>
        ))}
      </li>
      <li>Under Certificates &amp; secrets, make a client secret or upload a certificate.</li>
      <li>
        Sign-ins need Entra ID P1 or P2, and the activity streams need auditing switched on in
        Microsoft Purview. Test connection names whatever is missing.
      </li>
    </ol>
  );
}

export function SetupDialog(props: IntegrationDialogProps) {
  const [streams, setStreams] = useState(() =>
    microsoft365Schema.shape.streams.parse(props.saved?.settings.streams),
  );
  const toggle = (id: MicrosoftStream) =>
    setStreams(microsoftStreamIds.filter((it) => streams.includes(it) !== (it === id)));

  return (
    <IntegrationDialog {...props} extra={{ streams }} intro={<Guide streams={streams} />}>
      <fieldset className="plain-fieldset stream-choice">
        <legend>Streams</legend>
        {microsoftStreamIds.map((id) => (
          <Checkbox
            key={id}
            label={microsoftStreams[id].label}
            checked={streams.includes(id)}
            onChange={() => toggle(id)}
          />
        ))}
      </fieldset>
    </IntegrationDialog>
  );
}
