import { Button } from '@blueprintjs/core';
import { DuplicateIcon } from '@blueprintjs/icons';
import { revealDirection } from './format';
import { toast } from './toast';

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success('Copied');
  } catch {
    // Browsers offer the clipboard only over HTTPS and on localhost.
    toast.error('This browser does not allow copying here. Select the text and copy it yourself.');
  }
}

/** Text to read or copy. `label` completes "Copy ...". */
export function CodeBlock({ label, text }: { label: string; text: string }) {
  return (
    <div className="code-block">
      <pre role="group" aria-label={label} tabIndex={0}>
        {revealDirection(text)}
      </pre>
      <Button
        variant="minimal"
        size="small"
        icon={<DuplicateIcon size={14} />}
        aria-label={`Copy ${label}`}
        title="Copy"
        onClick={() => void copy(text)}
      />
    </div>
  );
}
