import { Button } from '@blueprintjs/core';
import { hasStatus } from '../../api/http';
import { reveal } from '../../ui/reveal';
import { ErrorPanel, Notice } from '../../ui/states';
import { failureText } from './rule-changes';

interface SaveFailureProps {
  error: Error | null;
  isNew: boolean;
  /** Saves over a version that is newer than the one that was edited. */
  onOverwrite: () => void;
}

export function SaveFailure({ error, isNew, onOverwrite }: SaveFailureProps) {
  if (!error) return null;
  return (
    <div ref={reveal}>
      {!isNew && hasStatus(error, 409) ? (
        <Notice
          tone="warning"
          title="Not saved: the rule has changed since you opened it."
          actions={<Button intent="danger" text="Save over it" onClick={onOverwrite} />}
        >
          If you save over it, the other version stays among the rule's versions.
        </Notice>
      ) : (
        <ErrorPanel title={failureText(isNew ? 'create' : 'update')} error={error} />
      )}
    </div>
  );
}
