import { KeyIcon } from '@blueprintjs/icons';

export function SetupNotice() {
  return (
    <div className="notice" role="status">
      <KeyIcon />
      <p>
        <strong>There is no administrator yet.</strong> Open the set-up link that GuardianX printed
        when it started.
      </p>
    </div>
  );
}
