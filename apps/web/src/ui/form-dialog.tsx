import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { DiscardDialog } from './discard-dialog';
import { useFocusReturn } from './use-focus-return';

interface FormDialogProps {
  title: string;
  className?: string;
  form: ComponentProps<'form'>;
  /** The buttons after Cancel. */
  actions: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog(props: FormDialogProps) {
  const { title, className, form, actions, onClose, children } = props;
  const [isChanged, setChanged] = useState(false);
  const [closing, setClosing] = useState(false);
  useFocusReturn();
  return (
    <Dialog
      isOpen
      title={title}
      className={className}
      canOutsideClickClose={false}
      // Escape is also pressed to close a list of suggestions, so it asks before it loses anything.
      onClose={({ type }) => (isChanged && type === 'keydown' ? setClosing(true) : onClose())}
    >
      <form {...form} onChange={() => setChanged(true)}>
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
      <DiscardDialog isOpen={closing} onKeep={() => setClosing(false)} onDiscard={onClose} />
    </Dialog>
  );
}
