import { Button } from '@blueprintjs/core';
import { ExportIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { openCall } from '../../api/call';
import { saveAsBlob } from '../../ui/save-stream';
import { toast } from '../../ui/toast';

/** Downloads one rule as YAML or, with no `id`, all of them as a zip archive. */
export function ExportButton({ id }: { id?: string }) {
  const download = useMutation({
    async mutationFn() {
      const query = id ? { id: [id], format: 'yaml' as const } : {};
      const { body } = await openCall(routes.exportRules, { query });
      await saveAsBlob(body ?? new Blob().stream(), id ? `${id}.yml` : 'rules.zip');
    },
    onError: (error) => toast.error('Export failed', error),
  });
  return (
    <Button
      icon={<ExportIcon />}
      text={id ? 'Export' : 'Export All'}
      loading={download.isPending}
      onClick={() => download.mutate()}
    />
  );
}
