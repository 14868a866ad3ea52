import type { Rule } from '@guardianx/contracts';
import { isWebAddress } from '../rule-links';

/** What a rule's author says of its false positives, and where to read more. */
export function RuleAdvice({ rule: { falsePositives = [], references = [] } }: { rule: Rule }) {
  // Sigma rules say "Unknown" where they have nothing to say.
  const known = falsePositives.filter((text) => text.toLowerCase() !== 'unknown');
  return (
    <>
      {known.length > 0 && (
        <>
          <h3>Known False Positives</h3>
          <ul className="plain-list">
            {known.map((text, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </>
      )}
      {references.length > 0 && <References references={references} />}
    </>
  );
}

function References({ references }: { references: string[] }) {
  return (
    <>
      <h3>References</h3>
      <ul className="plain-list">
        {references.map((text, index) => (
          <li key={index}>
            {isWebAddress(text) ? (
              <a href={text} target="_blank" rel="noreferrer">
                {text}
              </a>
            ) : (
              text
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
