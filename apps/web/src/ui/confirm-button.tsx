import { Button, Dialog, DialogBody, DialogFooter, type ButtonProps } from '@blueprintjs/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

interface Question {
  title: string;
  /** The text of the button that goes ahead. */
  action: string;
  mutation: UseMutationResult<unknown, Error, void>;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmDialog(props: Question & { isOpen: boolean; onClose: () => void }) {
  const { isOpen, title, action, mutation, onClose, children } = props;
  return (
    <Dialog isOpen={isOpen} role="alertdialog" title={title} onClose={onClose}>
      <DialogBody>{children}</DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text="Cancel" onClick={onClose} />
            <Button
              text={action}
              intent="danger"
              loading={mutation.isPending}
              onClick={() => mutation.mutate(undefined, { onSuccess: onClose })}
            />
          </>
        }
      />
    </Dialog>
  );
}

/** A button that asks before it does something that cannot be undone. */
export function ConfirmButton({ button, ...question }: Question & { button: ButtonProps }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="minimal" size="small" {...button} onClick={() => setAsking(true)} />
      <ConfirmDialog {...question} isOpen={asking} onClose={() => setAsking(false)} />
    </>
  );
}
