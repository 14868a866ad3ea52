import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { DownloadIcon, KeyIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../../api/call';
import { CodeBlock } from '../../../ui/code-block';
import { ConfirmButton } from '../../../ui/confirm-button';
import { plural } from '../../../ui/format';
import { saveAsBlob } from '../../../ui/save-stream';
import { Item, Section } from '../../../ui/section';
import { toast } from '../../../ui/toast';
import { useFocusReturn } from '../../../ui/use-focus-return';
import { accountChanged } from '../account-changed';

export function RecoveryCodes({
  left,
  onRenewed,
}: {
  left: number;
  onRenewed: (codes: string[]) => void;
}) {
  const renew = useMutation({
    mutationFn: () => call(routes.renewRecoveryCodes),
    onSuccess({ recovery_codes }) {
      onRenewed(recovery_codes);
      void accountChanged('MFA settings updated successfully');
    },
    onError: (error) => toast.error('Failed to update MFA settings', error),
    gcTime: 0,
  });
  return (
    <Section title="Recovery codes">
      <ul className="items">
        <Item
          icon={<KeyIcon />}
          name={`${plural(left, 'code')} left`}
          note="Each signs you in once, if you lose your factors."
        >
          <ConfirmButton
            button={{ text: 'Replace codes', variant: 'solid', size: 'medium' }}
            title="Replace recovery codes"
            action="Replace"
            mutation={renew}
          >
            The codes that you have now will stop working.
          </ConfirmButton>
        </Item>
      </ul>
    </Section>
  );
}

/** Only its button closes it, since the codes cannot be shown again. */
export function RecoveryCodesDialog({ codes, onClose }: { codes: string[]; onClose: () => void }) {
  useFocusReturn();
  const text = codes.join('\n');
  const download = () =>
    void saveAsBlob(new Blob([text, '\n']).stream(), 'guardianx-recovery-codes.txt');
  return (
    <Dialog isOpen title="Save your recovery codes" isCloseButtonShown={false}>
      <DialogBody className="stack">
        <p>
          They are shown only now. Keep them apart from your phone: each signs you in once if you
          lose it.
        </p>
        <CodeBlock label="recovery codes" text={text} />
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button icon={<DownloadIcon />} text="Download" autoFocus onClick={download} />
            <Button intent="primary" text="I have saved them" onClick={onClose} />
          </>
        }
      />
    </Dialog>
  );
}
