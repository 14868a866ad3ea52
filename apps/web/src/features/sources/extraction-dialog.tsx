import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { HistoryIcon } from '@blueprintjs/icons';
import { limits, routes, type SecurityEvent, type Source } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { hasStatus } from '../../api/http';
import { formatTime, formatValue } from '../../ui/format';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useFocusReturn } from '../../ui/use-focus-return';
import { FieldValue } from '../entities/entity-link';
import { sortedEntries } from '../events/event-details';
import { usePreview } from '../events/use-preview';
import { settingsOf } from './draft';
import { latestLogs } from './latest-logs';
import { TextList } from './text-list';
import { refetchSources } from './use-sources';

const isFilled = (text: string) => text.trim() !== '';
/** A text's place among those that are sent. */
const placeOf = (texts: string[], index: number) =>
  isFilled(texts[index] ?? '') ? texts.slice(0, index).filter(isFilled).length : undefined;

/** The server names a bad pattern by its place in the request. */
const patternProblem = /extractors\.(\d+): (.*?)(?=; extractors\.\d+: |$)/gs;

export function ExtractionDialog({ source, onClose }: { source: Source; onClose: () => void }) {
  useFocusReturn();
  const [patterns, setPatterns] = useState(source.extractors.length ? source.extractors : ['']);
  const [samples, setSamples] = useState(['']);
  const extractors = patterns.filter(isFilled);

  // With no sample there is nothing to show, but the patterns are still checked.
  const logs = samples.some(isFilled) ? samples.filter(isFilled) : ['-'];
  const { sourceType, format, timezone, dateOrder, header } = source;
  const reading = { sourceType, format, timezone, dateOrder, header, logs };
  const [before, after] = [usePreview(reading), usePreview({ ...reading, extractors })];
  const refusals = [...(after.error?.message.matchAll(patternProblem) ?? [])];

  const fill = useMutation({
    mutationFn: () => latestLogs(source.name),
    onSuccess: (found) =>
      found.length ? setSamples(found) : toast.info('It has sent no logs yet'),
    onError: (error) => toast.error('Failed to load the latest logs', error),
  });
  const save = useMutation({
    mutationFn: () =>
      call(routes.updateSource, {
        params: { id: source.id },
        body: { ...settingsOf(source), extractors },
      }),
    async onSuccess() {
      toast.success('Field extraction saved');
      await refetchSources();
    },
    onError: (error) => toast.error('Failed to save field extraction', error),
  });

  return (
    <Dialog
      isOpen
      title={`Extract fields from ${source.name}`}
      style={{ width: 1080 }}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      <DialogBody className="extraction">
        <section className="stack">
          <h3>Patterns</h3>
          <p className="muted">
            Regular expressions whose named groups become fields. The first that matches a log's
            message is used. Groups called <code>time</code>, <code>severity</code>,{' '}
            <code>category</code> and <code>message</code> set the event's own.
          </p>
          <TextList
            noun="pattern"
            texts={patterns}
            most={limits.extractorsPerSource}
            placeholder="login (?<user.name>\S+) from (?<source.ip>\S+)"
            onChange={setPatterns}
            problemOf={(index) =>
              refusals.find(([, place]) => Number(place) === placeOf(patterns, index))?.[2]
            }
          />
        </section>
        <section className="stack" aria-busy={!after.current}>
          <h3>Preview</h3>
          {after.error && refusals.length === 0 && (
            <ErrorPanel title="No preview" error={after.error} onRetry={after.refetch} />
          )}
          <TextList
            noun="sample"
            texts={samples}
            most={limits.previewLogs}
            placeholder="One log, as the source sends it"
            onChange={setSamples}
            detailOf={(index) => {
              const place = placeOf(samples, index) ?? -1;
              const [plain, event] = [before.events?.[place], after.events?.[place]];
              if (!event || !plain || plain.rawLog !== event.rawLog) return null;
              return <Extracted plain={plain} event={event} />;
            }}
          >
            <Button
              size="small"
              icon={<HistoryIcon size={14} />}
              text="Use latest logs"
              loading={fill.isPending}
              onClick={() => fill.mutate()}
            />
          </TextList>
        </section>
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text="Cancel" onClick={onClose} />
            <Button
              intent="primary"
              text="Save"
              disabled={hasStatus(after.error, 400) && refusals.length > 0}
              loading={save.isPending}
              onClick={() => save.mutate(undefined, { onSuccess: onClose })}
            />
          </>
        }
      >
        <span className="muted">Applies to logs that arrive from now on.</span>
      </DialogFooter>
    </Dialog>
  );
}

const valuesOf = (event: SecurityEvent): Record<string, unknown> => ({
  ...event.fields,
  timestamp: event.timestamp === event.receivedAt ? undefined : formatTime(event.timestamp),
  severity: event.severity,
  category: event.category,
  message: event.message,
});

/** What the patterns add to the event that a log becomes without them. */
function Extracted({ plain, event }: { plain: SecurityEvent; event: SecurityEvent }) {
  const known = valuesOf(plain);
  const added = Object.entries(valuesOf(event)).filter(
    ([name, value]) => value !== undefined && formatValue(value) !== formatValue(known[name]),
  );
  if (added.length === 0) return <p className="muted">No pattern adds a field.</p>;
  return (
    <dl className="extracted mono">
      {sortedEntries(Object.fromEntries(added)).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <FieldValue newTab field={name} value={value} at={event.timestamp} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
