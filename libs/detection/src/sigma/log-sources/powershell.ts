import type { Fields } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import type { FieldReader } from '../../predicates/field';
import { perEvent, textOf } from './readers';

// Winlogbeat's PowerShell module takes an event's texts apart. Rules search them whole.

/** The lines of a context, in PowerShell's order, and the fields that they became. */
const contextLines = Object.entries({
  'Provider Name': 'powershell.provider.name',
  'Host Name': 'process.title',
  'Host Version': 'powershell.process.executable_version',
  'Host Id': 'process.entity_id',
  'Host Application': 'process.command_line',
  'Engine Version': 'powershell.engine.version',
  'Command Name': 'powershell.command.name',
  'Script Name': 'file.path',
  'Command Path': 'powershell.command.path',
  'Command Line': 'powershell.command.value',
});

function contextWith(lineOf: (label: string, value: string) => string): FieldReader {
  const textIn = perEvent((fields) =>
    contextLines
      .flatMap(([label, field]) => {
        const value = textOf(fields[field]);
        return value === undefined ? [] : `${lineOf(label, value)} \n`;
      })
      .join(''),
  );
  return ({ fields }) => textIn(fields) || undefined;
}

export const moduleContext = contextWith((label, value) => `${label} = ${value}`);

const classicLines = contextWith((label, value) => `${label.replace(' ', '')}=${value}`);
export const classicContext: FieldReader = (event) =>
  event.fields['winlog.provider_name'] === 'PowerShell' ? classicLines(event) : undefined;

const details = (fields: Fields, part: string) =>
  valuesOf(fields[`powershell.command.invocation_details.${part}`]).map(String);

/** Only a parameter has a name, so the names are fewer than the lines. */
const payloadIn = perEvent((fields) => {
  const [types, commands] = [details(fields, 'type'), details(fields, 'related_command')];
  const names = details(fields, 'name').values();
  const lines = details(fields, 'value').map((value, at) => {
    const type = types[at] ?? '';
    const name = type === 'ParameterBinding' ? `name=${names.next().value ?? ''}; value=` : '';
    return `${type}(${commands[at] ?? ''}): ${name}${value}`;
  });
  return lines.join('\n');
});

export const modulePayload: FieldReader = ({ fields }) => payloadIn(fields) || undefined;
