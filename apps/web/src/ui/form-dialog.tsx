import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import type { ComponentProps, ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return';

interface FormDialogProps {
  title: string;
  form: ComponentProps<'form'>;
  /** The buttons after Cancel. */
  actions: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, form, actions, onClose, children }: FormDialogProps) {
  useFocusReturn();
  return (
    <Dialog isOpen title={title} canOutsideClickClose={false} onClose={onClose}>
      <form {...form}>
        <DialogBody className="stack form-dialog">{children}</DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text="Cancel" onClick={onClose} />
              {actions}
            </>
          }
        />
      </form>
    </Dialog>
  );
}
