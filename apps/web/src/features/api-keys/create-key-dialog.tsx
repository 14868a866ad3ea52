import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { WarningSignIcon } from '@blueprintjs/icons';
import { routes, type Body, type Reply } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { CodeBlock } from '../../ui/code-block';
import { Field, useForm } from '../../ui/form';
import { ErrorPanel } from '../../ui/states';
import { useFocusReturn } from '../../ui/use-focus-return';
import { curlExample } from './curl-example';
import { expiryOf, KeyLimitsFields, type KeyLimits } from './key-limits';

export function CreateKeyDialog({ onClose }: { onClose: () => void }) {
  useFocusReturn();
  const [limits, setLimits] = useState<KeyLimits>({ scopes: ['events:write'], days: 0 });
  const create = useMutation({
    mutationFn: (body: Body<typeof routes.createApiKey>) =>
      call(routes.createApiKey, { body: { ...body, expiresAt: expiryOf(limits) } }),
    onSuccess: () => void refetchUnder(routes.listApiKeys),
    // The token leaves memory with the dialog.
    gcTime: 0,
  });
  const { form, field } = useForm(routes.createApiKey.body, create.mutate, {
    scopes: limits.scopes,
  });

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
          <NewToken {...create.data} />
          <DialogFooter
            actions={<Button intent="primary" text="Done" autoFocus onClick={onClose} />}
          />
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
            <KeyLimitsFields
              value={limits}
              problem={field('scopes').problem}
              onChange={setLimits}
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

function NewToken({ token, scopes }: Reply<typeof routes.createApiKey>) {
  return (
    <DialogBody className="stack">
      <div className="notice notice-warning">
        <WarningSignIcon />
        <p>Copy the token now. It is shown only once.</p>
      </div>
      <h3>Token</h3>
      <CodeBlock label="token" text={token} />
      {scopes.includes('events:write') && (
        <>
          <h3>Send a log with it</h3>
          <CodeBlock label="curl command" text={curlExample(token)} />
        </>
      )}
    </DialogBody>
  );
}
