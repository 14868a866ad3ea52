import { Button } from '@blueprintjs/core';
import { OfflineIcon } from '@blueprintjs/icons';
import { useMutation } from '@tanstack/react-query';
import { useStore } from '../../ui/store';
import { toast } from '../../ui/toast';
import { connectStream, streamStatus } from './stream';

const colours = {
  Connecting: 'var(--muted)',
  Connected: 'var(--good)',
  Disconnected: 'var(--bad)',
};

export function StreamBadge() {
  const status = useStore(streamStatus);
  return (
    <span className="chip" role="status">
      <span className="mark round" style={{ background: colours[status] }} />
      Stream: {status}
    </span>
  );
}

export function ReconnectButton() {
  const reconnect = useMutation({
    mutationFn: connectStream,
    onSuccess(connected) {
      if (connected) toast.success('Reconnected to log stream');
      else toast.error('Failed to reconnect to log stream');
    },
  });
  if (useStore(streamStatus) !== 'Disconnected') return null;
  return (
    <Button
      icon={<OfflineIcon />}
      text="Reconnect Stream"
      loading={reconnect.isPending}
      onClick={() => reconnect.mutate()}
    />
  );
}
