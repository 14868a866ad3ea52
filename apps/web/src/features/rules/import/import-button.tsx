import { Button } from '@blueprintjs/core';
import { ImportIcon } from '@blueprintjs/icons';
import { useIsMutating } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import { toast } from '../../../ui/toast';
import { useFileDrop } from '../../../ui/use-file-drop';
import { importKey } from '../rule-changes';
import { droppedFiles } from './dropped-files';
import type { ChosenFile } from './pack-files';

const ImportDialog = lazy(() => import('./import-dialog'));

/** The button that opens the import, and the page as a place to drop rules. */
export function ImportButton() {
  const [files, setFiles] = useState<ChosenFile[]>();
  const isImporting = useIsMutating({ mutationKey: importKey }) > 0;
  const held = useFileDrop((_files, transfer) => {
    if (isImporting) return;
    droppedFiles(transfer).then(setFiles, (error: unknown) =>
      toast.error('Failed to read the folder', error as Error),
    );
  });

  return (
    <>
      <Button icon={<ImportIcon />} text="Import" onClick={() => setFiles([])} />
      {held && !isImporting && (
        <div className="drop-zone">
          <ImportIcon size={32} />
          <h2>Drop rules to import them</h2>
          <p className="muted">Files, a folder or an archive</p>
        </div>
      )}
      {files && (
        <Suspense>
          <ImportDialog files={files} onChoose={setFiles} onClose={() => setFiles(undefined)} />
        </Suspense>
      )}
    </>
  );
}
