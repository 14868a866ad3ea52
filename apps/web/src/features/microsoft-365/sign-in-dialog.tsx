import { Button } from '@blueprintjs/core';
import {
  office365Messages,
  tenantCredentialsSchema,
  type TenantCredentials,
} from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Field, SelectField, useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { cloudOptions } from '../integrations/setting-fields';
import { refetchIntegrations } from '../integrations/use-integration-list';
import { integrationError } from './last-error';
import { keepLocalConfig } from './local-config';
import { callProxy } from './proxy';
import { ingestLogs, reportPullFailure } from './pulls';
import { delegatedPermissions } from './sign-in/permissions';
import { useSignIn } from './sign-in/use-sign-in';

/** Connects a tenant with no secret, and ingests its last week. */
export function SignInDialog({ onClose }: { onClose: () => void }) {
  const [cloud, setCloud] = useState('global');
  const { tokenFor, waiting } = useSignIn();
  const connect = useMutation({
    async mutationFn(app: TenantCredentials) {
      const accessToken = await tokenFor(app);
      const { id, localStorageConfig } = await callProxy('saveCredentials', app);
      keepLocalConfig(localStorageConfig);
      integrationError.set(undefined);
      toast.success(office365Messages.connected);
      // It may take minutes, and the tenant is connected whatever comes of it.
      ingestLogs(id, accessToken).catch(reportPullFailure);
      await refetchIntegrations();
    },
    onSuccess: onClose,
  });
  const { form, field } = useForm(tenantCredentialsSchema, connect.mutate, { cloud });

  return (
    <FormDialog
      title="Sign in as yourself"
      className="integration-dialog"
      {...{ form, onClose }}
      actions={
        <Button
          type="submit"
          intent="primary"
          text="Sign in with Microsoft"
          loading={connect.isPending}
        />
      }
    >
      <p>
        This needs no secret, and pulls directory audits only when somebody asks. The app
        registration needs:
      </p>
      <ul className="setup-steps">
        <li>
          The platform Single-page application, with the redirect URI <code>{location.origin}</code>
        </li>
        <li>
          These delegated permissions on Microsoft Graph, with admin consent
          <div className="row">
            {delegatedPermissions.map((permission) => (
              <code key={permission}>{permission}</code>
            ))}
          </div>
        </li>
      </ul>
      <div className="form-grid">
        <Field label="Name" autoComplete="off" {...field('tenantName')} />
        <SelectField label="Cloud" options={cloudOptions} value={cloud} onValueChange={setCloud} />
        <Field label="Tenant ID" spellCheck={false} {...field('tenantId')} />
        <Field label="Client ID" spellCheck={false} {...field('clientId')} />
      </div>
      {waiting}
      {connect.error && (
        <ErrorPanel title="Failed to connect to Office 365:" error={connect.error} />
      )}
    </FormDialog>
  );
}
