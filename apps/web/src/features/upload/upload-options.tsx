import { Button, DialogBody, DialogFooter } from '@blueprintjs/core';
import { CrossIcon, DocumentIcon } from '@blueprintjs/icons';
import {
  dateOrderSchema,
  formatChoiceSchema,
  labelSchema,
  timeZoneSchema,
} from '@guardianx/contracts';
import type { SubmitEvent } from 'react';
import { z } from 'zod';
import { Fold } from '../../ui/fold';
import { Field, focusOn, problemsOf, SelectField, TimeZoneField } from '../../ui/form';
import { formatBytes, plural } from '../../ui/format';
import { useDraft } from '../../ui/use-draft';
import { DateOrderField } from '../log-ingestion/date-order-field';
import { formatOptions } from '../log-ingestion/format-options';
import { useSources } from '../sources/use-sources';
import type { Job } from './report';

const longestName = 200;

function isEncoding(name: string): boolean {
  try {
    new TextDecoder(name);
    return true;
  } catch {
    return false;
  }
}

const optionsSchema = z
  .object({
    source: labelSchema,
    format: formatChoiceSchema,
    timezone: timeZoneSchema,
    dateOrder: dateOrderSchema,
    encoding: z.string().refine(isEncoding, 'Use a name such as latin1, utf-16le or shift_jis'),
    writtenAt: z.iso.date('Use a date such as 2026-03-14'),
  })
  .partial();

interface UploadOptionsProps {
  files: File[];
  onRemove: (file: File) => void;
  onSubmit: (jobs: Job[]) => void;
  onCancel: () => void;
}

export function UploadOptions({ files, onRemove, onSubmit, onCancel }: UploadOptionsProps) {
  const sources = useSources().data?.sources;
  const form = useDraft({
    source: '',
    format: '',
    timezone: '',
    dateOrder: '',
    encoding: '',
    writtenAt: '',
  });
  const { text } = form;

  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const given = Object.entries(form.draft).filter(([, value]) => value.trim() !== '');
    const { data, error } = optionsSchema.safeParse(Object.fromEntries(given));
    form.setProblems(problemsOf(error));
    if (!data) {
      focusOn(event.currentTarget, problemsOf(error));
      return;
    }
    const { source: chosen, encoding, ...reading } = data;
    const jobOf = (file: File): Job => {
      const source = chosen ?? file.name.slice(0, longestName).trim();
      return {
        file,
        source,
        encoding,
        reading,
        stored: sources?.find(({ name }) => name === source),
      };
    };
    onSubmit(files.map(jobOf));
  };

  return (
    <form noValidate autoComplete="off" onSubmit={submit}>
      <DialogBody className="stack">
        <ul className="panel uploads" aria-label="Files">
          {files.map((file, index) => (
            <li key={index} className="cell-line">
              <DocumentIcon className="muted" />
              <span className="name truncate">{file.name}</span>
              <span className="push muted time">{formatBytes(file.size)}</span>
              <Button
                variant="minimal"
                size="small"
                icon={<CrossIcon size={14} />}
                aria-label={`Remove ${file.name}`}
                onClick={() => onRemove(file)}
              />
            </li>
          ))}
        </ul>
        <div className="form-grid upload-options">
          <Field {...text('source')} label="Source" placeholder="The file's name" autoFocus />
          <SelectField
            {...text('format')}
            label="Format"
            options={[
              { value: '', label: 'Automatic' },
              ...formatOptions.filter(({ value }) => value !== 'auto'),
            ]}
          />
          <TimeZoneField {...text('timezone')} />
        </div>
        <Fold title="Advanced">
          <div className="form-grid">
            <DateOrderField {...text('dateOrder')} />
            <Field
              {...text('encoding')}
              label="Encoding"
              hint="For a file with no byte order mark."
              placeholder="utf-8"
            />
            <Field
              {...text('writtenAt')}
              label="Written on"
              hint="Gives an old file's times their year."
              type="date"
            />
          </div>
        </Fold>
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text="Cancel" onClick={onCancel} />
            <Button
              type="submit"
              intent="primary"
              text={`Upload ${plural(files.length, 'file')}`}
            />
          </>
        }
      />
    </form>
  );
}
