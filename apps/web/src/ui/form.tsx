import {
  FormGroup,
  HTMLSelect,
  InputGroup,
  TextArea,
  type InputGroupProps,
} from '@blueprintjs/core';
import { useId, useState, type ComponentProps, type SubmitEvent } from 'react';
import type { z } from 'zod';

export type Problems = Partial<Record<string, string>>;

/** Of any member of a union. */
type KeyOf<Values> = Values extends unknown ? keyof Values & string : never;

/** The first thing that is wrong with each field. */
export function problemsOf(error: z.ZodError | undefined): Problems {
  const found: Problems = {};
  for (const { path, message } of error?.issues ?? []) found[String(path[0])] ??= message;
  return found;
}

/** Moves to the first control with a problem, even where it is folded away. */
export function focusOn(form: HTMLFormElement | null, problems: Problems): void {
  const controls = form?.querySelectorAll<HTMLInputElement>('[name]') ?? [];
  const first = [...controls].find(({ name }) => name in problems);
  first?.closest('details')?.setAttribute('open', '');
  first?.focus();
}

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

    const found = problemsOf(result.error);
    setProblems(found);

    if (result.success) submit(result.data);
    else focusOn(form, found);
  };

  return {
    form: { onSubmit, noValidate: true },
    field: (name: KeyOf<z.output<Schema>>) => ({
      name,
      problem: problems[name],
      onChange: () => setProblems((old) => ({ ...old, [name]: undefined })),
    }),
  };
}

export interface Labels {
  label: string;
  hint?: string;
  problem?: string;
  /** In a `form-grid`, takes a whole row. */
  wide?: boolean;
}

/** The props that tie a control to its label and its help, and the rest of those given. */
export function useLabels<Rest>({ label, hint, problem, wide, ...rest }: Labels & Rest) {
  const id = useId();
  const intent = problem ? 'danger' : 'none';
  const help = problem ?? hint;
  const helperText = help && <span id={`${id}-help`}>{help}</span>;
  return {
    group: { label, labelFor: id, intent, helperText, className: wide ? 'wide' : undefined },
    control: {
      id,
      'aria-invalid': problem !== undefined,
      'aria-describedby': help && `${id}-help`,
    },
    rest,
  } as const;
}

export function Field(props: Labels & InputGroupProps) {
  const { group, control, rest } = useLabels(props);
  return (
    <FormGroup {...group}>
      <InputGroup {...rest} {...control} intent={group.intent} />
    </FormGroup>
  );
}

type Controlled<Props> = Labels & Props & { onValueChange: (value: string) => void };

export function TextField(props: Controlled<ComponentProps<typeof TextArea>>) {
  const { onValueChange, ...others } = props;
  const { group, control, rest } = useLabels(others);
  return (
    <FormGroup {...group}>
      <TextArea
        fill
        className="mono"
        spellCheck={false}
        {...rest}
        {...control}
        intent={group.intent}
        onChange={({ target }) => onValueChange(target.value)}
      />
    </FormGroup>
  );
}

export function SelectField(props: Controlled<ComponentProps<typeof HTMLSelect>>) {
  const { onValueChange, ...others } = props;
  const { group, control, rest } = useLabels(others);
  return (
    <FormGroup {...group}>
      <HTMLSelect
        fill
        {...rest}
        {...control}
        onChange={({ target }) => onValueChange(target.value)}
      />
    </FormGroup>
  );
}

export function TimeZoneField(props: Omit<Labels, 'label'> & InputGroupProps) {
  const list = useId();
  return (
    <>
      <Field
        label="Time zone"
        hint="For times that name none."
        placeholder="UTC"
        autoComplete="off"
        list={list}
        {...props}
      />
      <datalist id={list}>
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}
