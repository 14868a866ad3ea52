import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';

interface DiscardDialogProps {
  isOpen: boolean;
  onKeep: () => void;
  onDiscard: () => void;
}

export function DiscardDialog({ isOpen, onKeep, onDiscard }: DiscardDialogProps) {
  return (
    <Dialog isOpen={isOpen} role="alertdialog" title="Discard your changes?" onClose={onKeep}>
      <DialogBody>They have not been saved.</DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text="Keep editing" onClick={onKeep} />
            <Button text="Discard" intent="danger" onClick={onDiscard} />
          </>
        }
      />
    </Dialog>
  );
}
