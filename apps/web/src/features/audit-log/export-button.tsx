import { Button } from '@blueprintjs/core';
import { ExportIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { openCall } from '../../api/call';
import { saveAsBlob } from '../../ui/save-stream';
import { toast } from '../../ui/toast';
import type { AuditFilter } from './use-audit-filter';

export function ExportButton({ filter }: { filter: AuditFilter }) {
  const download = useMutation({
    async mutationFn() {
      const { body } = await openCall(routes.exportAuditLogs, { query: filter });
      await saveAsBlob(body ?? new Blob().stream(), 'audit-log.jsonl');
    },
    onError: (error) => toast.error('Export failed', error),
  });
  return (
    <Button
      icon={<ExportIcon />}
      text="Export"
      loading={download.isPending}
      onClick={() => download.mutate()}
    />
  );
}
