import { Button, TextArea } from '@blueprintjs/core';
import { nextStatuses, routes, type Alert, type AlertStatus } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { useCan } from '../../api/session';
import { formatCount } from '../../ui/format';
import { Facts } from '../../ui/layout';
import { DemoTag, SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { toast } from '../../ui/toast';
import { FieldValue } from '../entities/entity-link';
import { groupEventsUrl } from './alert-links';
import { StatusTag } from './status-tag';

const moveLabels: Partial<Record<AlertStatus, string>> = {
  investigating: 'Mark as Investigating',
  resolved: 'Mark as Resolved',
  dismissed: 'Dismiss',
};

export function AlertOverview({ alert }: { alert: Alert }) {
  const canWrite = useCan()('alerts:write');
  const group = Object.entries(alert.group).map(([field, value]) => (
    <div key={field} className="mono">
      <span className="muted">{field}</span>{' '}
      {value === null ? (
        <em className="muted">missing</em>
      ) : (
        <FieldValue field={field} value={value} at={alert.timestamp} />
      )}
    </div>
  ));

  return (
    <div className="stack">
      <div className="row">
        <SeverityTag severity={alert.severity} />
        <StatusTag status={alert.status} />
        {alert.demo && <DemoTag />}
        <Link className="push" to={groupEventsUrl(alert)}>
          Search surrounding events
        </Link>
      </div>
      <p className="alert-message">{alert.message}</p>
      {alert.description && <p className="muted">{alert.description}</p>}
      {canWrite && <StatusButtons alert={alert} />}

      <h3>Alert Summary</h3>
      <Facts
        entries={[
          ['Rule', alert.ruleName],
          ['Group', group.length > 0 ? group : undefined],
          ['Event count', formatCount(alert.count)],
          ['First event', <Time value={alert.firstEventAt} />],
          ['Last event', <Time value={alert.lastEventAt} />],
          ['Sources', alert.sources.join(', ')],
          ['Assigned to', alert.assignedTo],
        ]}
      />

      {(canWrite || alert.notes.length > 0) && <h3>Investigation Notes</h3>}
      {alert.notes.map(({ author, createdAt, text }, index) => (
        <article key={index} className="note">
          <div className="muted">
            {author} · <Time value={createdAt} />
          </div>
          <p>{text}</p>
        </article>
      ))}
      {canWrite && <NoteForm id={alert.id} />}
    </div>
  );
}

function StatusButtons({ alert: { id, status: current } }: { alert: Alert }) {
  const move = useMutation({
    mutationFn: (status: AlertStatus) =>
      call(routes.updateAlert, { params: { id }, body: { status } }),
    onSuccess: ({ status }) => toast.success(`Alert status updated to ${status}`),
    onError: (error) => toast.error('Failed to update alert status', error),
    // After a failure too: a colleague may have closed the alert first.
    onSettled: () => refetchUnder(routes.listAlerts),
  });
  const moves = nextStatuses[current];
  if (moves.length === 0) return null;

  return (
    <div className="row">
      {moves.map((status, index) => (
        <Button
          key={status}
          intent={index === 0 ? 'primary' : 'none'}
          text={moveLabels[status]}
          disabled={move.isPending}
          onClick={() => move.mutate(status)}
        />
      ))}
    </div>
  );
}

function NoteForm({ id }: { id: string }) {
  const [text, setText] = useState('');
  const save = useMutation({
    mutationFn: () => call(routes.addAlertNote, { params: { id }, body: { text } }),
    async onSuccess() {
      await refetchUnder(routes.getAlert);
      setText('');
      toast.success('Note saved');
    },
    onError: (error) => toast.error('Failed to save note', error),
  });

  return (
    <>
      <TextArea
        aria-label="Investigation note"
        placeholder="What did you find?"
        fill
        readOnly={save.isPending}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <div>
        <Button
          text="Save Note"
          disabled={text.trim() === ''}
          loading={save.isPending}
          onClick={() => save.mutate()}
        />
      </div>
    </>
  );
}
