import { Tag } from '@blueprintjs/core';
import { ThDerivedIcon, TickCircleIcon } from '@blueprintjs/icons';
import { Link } from 'react-router-dom';
import { PageHeader } from '../../ui/layout';
import { EmptyState, ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useDraft } from '../../ui/use-draft';
import { EventDetails } from '../events/event-details';
import { usePreview } from '../events/use-preview';
import { eventsUrl } from '../log-ingestion/links';
import { useSources } from '../sources/use-sources';
import { DebugCard } from './debug-card';
import { logOf, newTestDraft, TestLogForm } from './test-log-form';
import './test-logs.css';
import { useTestLog } from './use-test-log';

export default function TestUtilitiesView() {
  const form = useDraft(newTestDraft);
  const { text, format } = logOf(form.draft);
  const source = form.draft.source.trim() || newTestDraft.source;

  // A log under the name of a source is read with that source's settings.
  const { sourceType, timezone, header, extractors } =
    useSources().data?.sources.find(({ name }) => name === source) ?? {};
  const request = { sourceType, timezone, header, extractors, format, logs: text ? [text] : [] };
  const preview = usePreview(request);

  const { submission, stored } = useTestLog();
  const sent = submission.variables;
  const unchanged = JSON.stringify(sent) === JSON.stringify({ source, request });
  const isStored = unchanged && stored !== undefined;
  const event = isStored ? stored : preview.events?.[0];

  const submit = () => {
    if (text === '') toast.error('Log message cannot be empty');
    else submission.mutate({ source, request });
  };

  return (
    <>
      <PageHeader title="Test Utilities" subtitle="See what a log becomes, and send it through" />
      <div className="test-utilities">
        <TestLogForm form={form} sending={submission.isPending} onSubmit={submit}>
          {submission.error && (
            <ErrorPanel
              title="Error"
              error={new Error(`Failed to submit log: ${submission.error.message}`)}
            />
          )}
          {submission.data && (
            <div className="notice notice-success" role="status">
              <TickCircleIcon />
              <p>
                <strong>Success</strong> <span>Log submitted successfully</span>
              </p>
              {stored ? (
                <Link to={eventsUrl(submission.data)}>View event</Link>
              ) : (
                <span className="muted">
                  Waiting for its event. A vendor's record that came before is not stored again.
                </span>
              )}
            </div>
          )}
        </TestLogForm>

        <section className="panel parsed" aria-label="Parsed fields" aria-busy={!preview.current}>
          <div className="panel-bar">
            <h2>Parsed fields</h2>
            {event && (
              <Tag className="push" minimal intent={isStored ? 'success' : 'none'}>
                {isStored ? 'As stored' : 'Preview'}
              </Tag>
            )}
          </div>
          {preview.error && (
            <ErrorPanel title="No preview" error={preview.error} onRetry={preview.refetch} />
          )}
          {event && (
            <div className="stack panel-body">
              <EventDetails event={event} preview={!isStored} />
            </div>
          )}
          {!event && !preview.error && (
            <EmptyState icon={<ThDerivedIcon />} title="Nothing to parse yet">
              Type a message or paste a record. Its fields appear here before anything is stored.
            </EmptyState>
          )}
        </section>
        <DebugCard />
      </div>
    </>
  );
}
