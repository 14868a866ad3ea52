import { Button, ProgressBar, Radio, RadioGroup } from '@blueprintjs/core';
import type { ExportFormat } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type SubmitEvent } from 'react';
import { FormDialog } from '../../../ui/form-dialog';
import { formatBytes, plural } from '../../../ui/format';
import { ErrorPanel } from '../../../ui/states';
import { toast } from '../../../ui/toast';
import { useSearchState } from '../use-search-state';
import { exportEvents } from './export-events';

interface ExportDialogProps {
  /** How many events match, where that is known. */
  total: number | undefined;
  onClose: () => void;
}

export function ExportDialog({ total, onClose }: ExportDialogProps) {
  const { state } = useSearchState();
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [received, setReceived] = useState(0);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  const download = useMutation({
    mutationFn: (signal: AbortSignal) =>
      exportEvents(state, { format, signal, onProgress: setReceived }),
    onSuccess(size) {
      toast.success(`Exported ${formatBytes(size)}`);
      onClose();
    },
  });
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    setReceived(0);
    running.current = new AbortController();
    download.mutate(running.current.signal);
  };
  const { error, isPending } = download;

  return (
    <FormDialog
      title="Export events"
      form={{ onSubmit }}
      onClose={onClose}
      actions={<Button type="submit" intent="primary" text="Export" disabled={isPending} />}
    >
      <p>
        {total === undefined ? 'Every match' : plural(total, 'event')}, {state.order} first.
      </p>
      <RadioGroup
        aria-label="Format"
        selectedValue={format}
        disabled={isPending}
        onChange={({ currentTarget }) => setFormat(currentTarget.value as ExportFormat)}
      >
        <Radio value="csv">
          CSV <span className="muted">with the columns {state.columns.join(', ')}</span>
        </Radio>
        <Radio value="jsonl">
          JSON Lines <span className="muted">with whole events</span>
        </Radio>
      </RadioGroup>
      {isPending && (
        <>
          <ProgressBar aria-label="Exporting" intent="primary" />
          <p className="muted time">{formatBytes(received)} so far</p>
        </>
      )}
      {error && error.name !== 'AbortError' && <ErrorPanel title="Export failed" error={error} />}
    </FormDialog>
  );
}
