import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { NavigationType, useBeforeUnload, useBlocker } from 'react-router-dom';
import { DiscardDialog } from './discard-dialog';
import { useFocusReturn } from './use-focus-return';

/** The options of a navigation that closes the dialog on purpose, so that nobody is asked. */
export const onPurpose = { state: 'leaving-editor' };

interface EditorDialogProps {
  title: string;
  /** Whether closing it would lose work. */
  isChanged: boolean;
  /** False where the content has its own use for Escape. */
  closesOnEscape?: boolean;
  /** At the start of the footer. */
  tools: ReactNode;
  /** The buttons after Cancel. */
  actions: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** A large dialog for work that takes a while. Every way out of it asks before changes are lost. */
export function EditorDialog(props: EditorDialogProps) {
  const { title, isChanged, closesOnEscape = true, tools, actions, onClose, children } = props;
  const [closing, setClosing] = useState(false);
  const blocker = useBlocker(
    ({ nextLocation, historyAction }) =>
      isChanged && (historyAction === NavigationType.Pop || nextLocation.state !== onPurpose.state),
  );
  useBeforeUnload((event) => {
    if (isChanged) event.preventDefault();
  });
  useFocusReturn();

  const close = () => (isChanged ? setClosing(true) : onClose());
  const stay = () => {
    setClosing(false);
    blocker.reset?.();
  };

  return (
    <Dialog
      isOpen
      className="wide-dialog editor-dialog"
      title={title}
      canOutsideClickClose={false}
      canEscapeKeyClose={closesOnEscape}
      onClose={close}
    >
      <DialogBody className="stack form-dialog">{children}</DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text="Cancel" onClick={close} />
            {actions}
          </>
        }
      >
        <div className="row">{tools}</div>
      </DialogFooter>
      <DiscardDialog
        isOpen={closing || blocker.state === 'blocked'}
        onKeep={stay}
        onDiscard={blocker.proceed ?? onClose}
      />
    </Dialog>
  );
}
