import { Button } from '@blueprintjs/core';
import { CrossIcon, PlusIcon } from '@blueprintjs/icons';
import { useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { TextField } from '../../ui/form';
import { capitalise } from '../../ui/format';

interface TextListProps {
  /** What one text is, such as "pattern". */
  noun: string;
  texts: string[];
  most: number;
  placeholder: string;
  onChange: (texts: string[]) => void;
  problemOf?: (index: number) => string | undefined;
  /** What to show under a text. */
  detailOf?: (index: number) => ReactNode;
  /** More buttons, beside Add. */
  children?: ReactNode;
}

/** A numbered list of texts to edit, add to and remove from. */
export function TextList(props: TextListProps) {
  const { noun, texts, most, placeholder, onChange, problemOf, detailOf, children } = props;
  const list = useRef<HTMLDivElement>(null);

  const resize = (next: string[]) => {
    flushSync(() => onChange(next.length > 0 ? next : ['']));
    [...(list.current?.querySelectorAll('textarea') ?? [])].at(-1)?.focus();
  };

  return (
    <div ref={list} className="stack">
      {texts.map((text, index) => (
        <div key={index} className="text-item" role="group" aria-label={`${noun} ${index + 1}`}>
          <TextField
            label={`${capitalise(noun)} ${index + 1}`}
            rows={2}
            placeholder={placeholder}
            value={text}
            problem={problemOf?.(index)}
            onValueChange={(value) => onChange(texts.with(index, value))}
          />
          <Button
            variant="minimal"
            size="small"
            icon={<CrossIcon size={14} />}
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => resize(texts.toSpliced(index, 1))}
          />
          {detailOf?.(index)}
        </div>
      ))}
      <div className="row">
        <Button
          size="small"
          icon={<PlusIcon size={14} />}
          text={`Add ${noun}`}
          disabled={texts.length >= most}
          onClick={() => resize([...texts, ''])}
        />
        {children}
      </div>
    </div>
  );
}
