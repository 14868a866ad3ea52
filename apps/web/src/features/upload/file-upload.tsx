import { Button } from '@blueprintjs/core';
import { UploadIcon } from '@blueprintjs/icons';
import { lazy, Suspense, useRef, useState } from 'react';
import { toast } from '../../ui/toast';
import { useFileDrop } from '../../ui/use-file-drop';
import './upload.css';

const UploadDialog = lazy(() => import('./upload-dialog'));

const isSame = (a: File, b: File) =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** The button that chooses files, and the page as a place to drop them. */
export function FileUpload() {
  const input = useRef<HTMLInputElement>(null);
  const [files, setFiles] = useState<File[]>([]);
  const [started, setStarted] = useState(false);

  const add = (more: File[]) => {
    if (started) toast.info('Close this upload before you add more files');
    else setFiles([...files, ...more.filter((file) => !files.some((old) => isSame(old, file)))]);
  };
  const close = () => {
    setFiles([]);
    setStarted(false);
  };
  const held = useFileDrop(add);

  return (
    <>
      <Button
        className="push upload-button"
        aria-label="Upload files"
        variant="minimal"
        icon={<UploadIcon />}
        text="Upload files"
        title="Or drop them anywhere on this page"
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {held && !started && (
        <div className="drop-zone">
          <UploadIcon size={32} />
          <h2>Drop log files to upload them</h2>
          <p className="muted">Any size and format, gzipped or not</p>
        </div>
      )}
      {files.length > 0 && (
        <Suspense>
          <UploadDialog
            files={files}
            onRemove={(file) => setFiles(files.filter((other) => other !== file))}
            onStart={() => setStarted(true)}
            onClose={close}
          />
        </Suspense>
      )}
    </>
  );
}
