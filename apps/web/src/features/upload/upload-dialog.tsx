import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useState } from 'react';
import { plural } from '../../ui/format';
import { useFocusReturn } from '../../ui/use-focus-return';
import { FileReport } from './file-report';
import { UploadOptions } from './upload-options';
import { useUpload } from './use-upload';

interface UploadDialogProps {
  files: File[];
  onRemove: (file: File) => void;
  onStart: () => void;
  onClose: () => void;
}

export default function UploadDialog({ files, onRemove, onStart, onClose }: UploadDialogProps) {
  useFocusReturn();
  const { uploads, running, start, cancel } = useUpload();
  const [cancelled, setCancelled] = useState(false);
  const accepted = uploads.reduce((sum, { report }) => sum + report.accepted, 0);

  const stop = () => {
    setCancelled(true);
    cancel();
  };

  return (
    <Dialog
      isOpen
      title="Upload log files"
      style={{ width: 680 }}
      canOutsideClickClose={false}
      canEscapeKeyClose={!running}
      isCloseButtonShown={!running}
      onClose={onClose}
    >
      {uploads.length === 0 ? (
        <UploadOptions
          files={files}
          onRemove={onRemove}
          onCancel={onClose}
          onSubmit={(jobs) => {
            onStart();
            start(jobs);
          }}
        />
      ) : (
        <>
          <DialogBody>
            <ul className="panel uploads" aria-label="Files">
              {uploads.map((upload, index) => (
                <FileReport key={index} {...upload} onLeave={running ? undefined : onClose} />
              ))}
            </ul>
          </DialogBody>
          <DialogFooter
            actions={
              <Button
                autoFocus
                intent={running ? 'none' : 'primary'}
                text={running ? (cancelled ? 'Cancelling...' : 'Cancel upload') : 'Done'}
                onClick={running ? stop : onClose}
              />
            }
          >
            <span className="muted" role="status">
              {running ? 'Keep this page open.' : `${plural(accepted, 'log')} accepted in all.`}
            </span>
          </DialogFooter>
        </>
      )}
    </Dialog>
  );
}
