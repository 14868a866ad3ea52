import { Button, Dialog, DialogBody, DialogFooter, type ButtonProps } from '@blueprintjs/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

interface ConfirmButtonProps {
  button: ButtonProps;
  title: string;
  /** The text of the button that goes ahead. */
  action: string;
  mutation: UseMutationResult<unknown, Error, void>;
  /** What will happen. */
  children: ReactNode;
}

/** A button that asks before it does something that cannot be undone. */
export function ConfirmButton({ button, title, action, mutation, children }: ConfirmButtonProps) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button variant="minimal" size="small" {...button} onClick={() => setAsking(true)} />
      <Dialog isOpen={asking} role="alertdialog" title={title} onClose={close}>
        <DialogBody>{children}</DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text="Cancel" onClick={close} />
              <Button
                text={action}
                intent="danger"
                loading={mutation.isPending}
                onClick={() => mutation.mutate(undefined, { onSuccess: close })}
              />
            </>
          }
        />
      </Dialog>
    </>
  );
}
