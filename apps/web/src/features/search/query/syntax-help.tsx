import { Button, PopoverNext } from '@blueprintjs/core';
import { HelpIcon } from '@blueprintjs/icons';
import { Fragment } from 'react';

const examples = [
  ['"failed password"', 'Text in the message or the source'],
  ['user.name:root', 'A whole value, in any letter case'],
  ['host.name:web-*', '* is any text, and ? any character'],
  ['severity:(high OR critical)', 'One of several values'],
  ['sudo AND NOT user.name:root', 'AND, OR, NOT and brackets'],
  ['destination.port>1024', 'Also >=, < and <='],
  ['severity>=high', 'Severities compare by rank'],
  ['source.port:[1 TO 1023]', 'A range, with both ends'],
  ['source.ip:10.0.0.0/8', 'A network, IPv4 or IPv6'],
  ['url.path:*', 'The field is there'],
];

export function SyntaxHelp() {
  const content = (
    <section className="stack syntax-help" aria-label="Query syntax">
      <dl>
        {examples.map(([example, meaning]) => (
          <Fragment key={example}>
            <dt className="mono">{example}</dt>
            <dd className="muted">{meaning}</dd>
          </Fragment>
        ))}
      </dl>
      <p className="muted">
        <kbd>/</kbd> goes to the query, <kbd>↓</kbd> suggests, <kbd>Tab</kbd> completes.
      </p>
    </section>
  );
  return (
    <PopoverNext
      placement="bottom-end"
      arrow={false}
      animation="minimal"
      enforceFocus={false}
      shouldReturnFocusOnClose={false}
      content={content}
    >
      <Button
        variant="minimal"
        size="small"
        icon={<HelpIcon size={14} />}
        aria-label="Query syntax"
      />
    </PopoverNext>
  );
}
