import { ErrorIcon } from '@blueprintjs/icons';
import type { Integration } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { ConfirmButton } from '../../ui/confirm-button';
import { toast } from '../../ui/toast';
import { toastFailure } from '../integrations/problems';
import { refetchIntegrations } from '../integrations/use-integration-list';
import { forgetLocalConfig } from './local-config';
import { callProxy, UnreadableAnswer } from './proxy';

function offerForceRemove(): void {
  const onClick = () => {
    forgetLocalConfig();
    location.reload();
  };
  toast.show({
    message: 'Would you like to force remove the local Office 365 configuration?',
    action: { text: 'Force Remove', onClick },
    intent: 'warning',
    icon: <ErrorIcon />,
    timeout: 10_000,
  });
}

/** It never fails, so that the question closes and leaves the offer within reach. */
async function disconnect(id: string): Promise<void> {
  try {
    const { message } = await callProxy('removeCredentials', { id });
    forgetLocalConfig();
    toast.success(message);
  } catch (error) {
    if (error instanceof UnreadableAnswer) {
      forgetLocalConfig();
      toast.info('Local Office 365 configuration removed');
    } else {
      toastFailure(`Failed to disconnect from Office 365: ${(error as Error).message}`);
      offerForceRemove();
    }
  }
  void refetchIntegrations();
}

export function DisconnectButton({ tenant: { id, name } }: { tenant: Integration }) {
  const mutation = useMutation({ mutationFn: () => disconnect(id) });
  return (
    <ConfirmButton
      button={{ text: 'Disconnect', 'aria-label': `Disconnect ${name}`, intent: 'danger' }}
      title="Disconnect from Office 365"
      action="Disconnect"
      mutation={mutation}
    >
      <strong>{name}</strong> will be deleted for good, with its secrets, and this tab will forget
      its sign-in to Microsoft. Its events stay.
    </ConfirmButton>
  );
}
