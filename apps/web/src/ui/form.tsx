import { FormGroup, InputGroup, type InputGroupProps } from '@blueprintjs/core';
import { useId, useState, type SubmitEvent } from 'react';
import type { z } from 'zod';

type Problems = Partial<Record<string, string>>;

/**
 * Checks a form with its route's own schema, so that the page and the server say the same thing.
 * Empty inputs are left out; `extra` adds the values that are not typed as text.
 */
export function useForm<Schema extends z.ZodType>(
  schema: Schema,
  submit: (values: z.output<Schema>) => void,
  extra: Record<string, unknown> = {},
) {
  const [problems, setProblems] = useState<Problems>({});

  const onSubmit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = [...new FormData(form)].filter(([, value]) => value !== '');
    const result = schema.safeParse({ ...Object.fromEntries(typed), ...extra });

    const found: Problems = {};
    for (const { path, message } of result.error?.issues ?? []) found[String(path[0])] ??= message;
    setProblems(found);

    if (result.success) submit(result.data);
    else [...form.querySelectorAll('input')].find(({ name }) => name in found)?.focus();
  };

  return {
    form: { onSubmit, noValidate: true },
    field: (name: keyof z.output<Schema> & string) => ({
      name,
      problem: problems[name],
      onChange: () => setProblems((old) => ({ ...old, [name]: undefined })),
    }),
  };
}

interface FieldProps extends InputGroupProps {
  label: string;
  hint?: string;
  problem?: string;
}

export function Field({ label, hint, problem, ...input }: FieldProps) {
  const id = useId();
  const intent = problem ? 'danger' : 'none';
  const help = problem ?? hint;
  return (
    <FormGroup
      label={label}
      labelFor={id}
      intent={intent}
      helperText={help && <span id={`${id}-help`}>{help}</span>}
    >
      <InputGroup
        {...input}
        id={id}
        intent={intent}
        aria-invalid={problem !== undefined}
        aria-describedby={help && `${id}-help`}
      />
    </FormGroup>
  );
}
