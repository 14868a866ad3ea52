import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { WarningSignIcon } from '@blueprintjs/icons';
import { routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { CodeBlock } from '../../ui/code-block';
import { Field, useForm } from '../../ui/form';
import { ErrorPanel } from '../../ui/states';
import { useFocusReturn } from '../../ui/use-focus-return';
import { curlExample } from './curl-example';

export function CreateKeyDialog({ onClose }: { onClose: () => void }) {
  useFocusReturn();
  const create = useMutation({
    mutationFn: (body: Body<typeof routes.createApiKey>) => call(routes.createApiKey, { body }),
    onSuccess: () => void refetchUnder(routes.listApiKeys),
    // The token leaves memory with the dialog.
    gcTime: 0,
  });
  const { form, field } = useForm(routes.createApiKey.body, create.mutate);

  return (
    <Dialog
      isOpen
      title={create.data ? 'API key created' : 'Create API key'}
      style={{ width: 620 }}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      {create.data ? (
        <>
          <NewToken token={create.data.token} />
          <DialogFooter actions={<Button intent="primary" text="Done" onClick={onClose} />} />
        </>
      ) : (
        <form {...form}>
          <DialogBody>
            <Field
              {...field('name')}
              label="Name"
              hint="Which sender will use it."
              autoComplete="off"
              autoFocus
            />
            <Field
              {...field('source')}
              label="Bound source (optional)"
              hint="The key can then send only as this source."
              autoComplete="off"
            />
            {create.error && <ErrorPanel title="Failed to create API key" error={create.error} />}
          </DialogBody>
          <DialogFooter
            actions={
              <>
                <Button text="Cancel" onClick={onClose} />
                <Button type="submit" intent="primary" text="Create" loading={create.isPending} />
              </>
            }
          />
        </form>
      )}
    </Dialog>
  );
}

function NewToken({ token }: { token: string }) {
  return (
    <DialogBody className="stack">
      <div className="notice notice-warning">
        <WarningSignIcon />
        <p>Copy the token now. It is shown only once.</p>
      </div>
      <h3>Token</h3>
      <CodeBlock label="token" text={token} />
      <h3>Send a log with it</h3>
      <CodeBlock label="curl command" text={curlExample(token)} />
    </DialogBody>
  );
}
