import { z } from 'zod';
import { settingGroups } from './read-settings';

function rowOf([name, schema]: [string, z.ZodType]): string {
  const { description, unset } = schema.meta() ?? {};
  if (!description) throw new Error(`${name} has no description`);
  const written = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const fallback = written.default as string | number | undefined;
  const shown = unset ?? (fallback === undefined || fallback === '' ? 'None' : `\`${fallback}\``);
  const { minimum, maximum } = written;
  const isBounded = maximum !== undefined && !name.endsWith('_PORT');
  const range = isBounded ? `. From ${String(minimum)} to ${maximum.toLocaleString('en')}` : '';
  return `| \`${name}\` | ${shown} | ${description}${range} |`;
}

const generated = /(?<=<!-- settings: .*-->\n)[^]*(?=<!-- end of settings -->)/;

/** The page, with the tables between its two marks written afresh from the schemas. */
export function withReference(page: string): string {
  if (!generated.test(page)) throw new Error('The page has no marks for the settings');
  const tables = Object.entries(settingGroups).map(([heading, { shape }]) =>
    [
      `### ${heading}\n`,
      '<!-- prettier-ignore -->',
      '| Variable | Default | Meaning |',
      '| --- | --- | --- |',
      ...Object.entries<z.ZodType>(shape).map(rowOf),
    ].join('\n'),
  );
  return page.replace(generated, () => `\n${tables.join('\n\n')}\n\n`);
}
