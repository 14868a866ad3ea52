import type { Reading } from '../../../reading';
import { setField } from '../../fields';
import { textOf } from '../../values';
import { family, type Data, type Table } from './table';

/** The lines of an event's context. The classic log writes the same names without spaces. */
const fieldByLine = new Map([
  ['HostApplication', 'process.command_line'],
  ['HostName', 'process.title'],
  ['EngineVersion', 'powershell.engine.version'],
  ['RunspaceId', 'powershell.runspace_id'],
  ['RunspaceID', 'powershell.runspace_id'],
  ['CommandName', 'powershell.command.name'],
  ['CommandLine', 'powershell.command.value'],
  ['ScriptName', 'file.path'],
  ['User', 'user.account'],
  ['UserId', 'user.account'],
]);

function readContext(context: string | undefined, { fields }: Reading): void {
  // A command can span lines, and one of them may read like a setting. The first of each is taken.
  const seen = new Set<string>();
  for (const line of context?.split('\n') ?? []) {
    const equals = line.indexOf('=');
    const field =
      equals < 0 ? undefined : fieldByLine.get(line.slice(0, equals).replace(/\s/g, ''));
    if (field === undefined || seen.has(field)) continue;
    seen.add(field);
    setField(fields, field, textOf(line.slice(equals + 1).trim()));
  }
}

const contextIn = (name: string) => (data: Data, reading: Reading) =>
  readContext(data.get(name), reading);

/** PowerShell logs a script that looks hostile to it as a warning. */
function readWarning(_: Data, reading: Reading): void {
  if (reading.fields['log.level'] === 'warning') reading.severity = 'medium';
}

export const powerShell: Table = [
  ...family(
    { kind: 'process', about: ['powershell.command.name'], refine: contextIn('ContextInfo') },
    { 4103: ['powershell_command', 'info'], '4100 4102': ['powershell_error', 'error', 'low'] },
  ),
  ...family(
    {
      kind: 'process',
      names: {
        ScriptBlockId: 'powershell.file.script_block_id',
        ScriptBlockText: 'powershell.file.script_block_text',
        Path: 'file.path',
      },
      about: ['powershell.file.script_block_text'],
      refine: readWarning,
    },
    {
      4104: ['powershell_script', 'info'],
      4105: ['powershell_script_started', 'start'],
      4106: ['powershell_script_ended', 'end'],
    },
  ),
];

export const classicPowerShell: Table = [
  ...family(
    { kind: 'process', about: ['process.command_line'], refine: contextIn('param3') },
    {
      400: ['powershell_started', 'start'],
      403: ['powershell_stopped', 'end'],
      600: ['powershell_provider_started', 'info'],
    },
  ),
  ...family(
    { kind: 'process', about: ['param1'], refine: contextIn('param2') },
    { 800: ['powershell_command', 'info'] },
  ),
];
