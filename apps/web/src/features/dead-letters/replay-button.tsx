import { Button, Tag, type ButtonProps } from '@blueprintjs/core';
import { routes, type DeadLetterSummary } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { formatTime } from '../../ui/format';
import { toast } from '../../ui/toast';

/** Where a letter cannot be replayed, it says why in the button's place. */
export function ReplayButton({ letter, ...button }: { letter: DeadLetterSummary } & ButtonProps) {
  const { mutate, isPending } = useMutation({
    mutationFn: () => call(routes.replayDeadLetter, { params: { id: letter.id } }),
    onSuccess: () => toast.success('Dead letter replayed'),
    onError: (error) => toast.error('Failed to replay the dead letter', error),
    onSettled: () => refetchUnder(routes.listDeadLetters),
  });

  if (letter.replayedAt !== null) {
    return (
      <Tag minimal intent="success" htmlTitle={formatTime(letter.replayedAt)}>
        Replayed
      </Tag>
    );
  }
  if (!letter.replayable) return <Tag minimal>Not replayable</Tag>;
  return (
    <Button
      {...button}
      intent="primary"
      text="Replay"
      loading={isPending}
      onClick={() => mutate()}
    />
  );
}
