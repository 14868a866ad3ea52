import type { Random } from '../../random';

type Words = (random: Random, home: string) => string;

export interface WindowsProgram {
  path: string;
  description: string;
  company: string;
  argumentsOf: Words;
}

const system = String.raw`C:\Windows\System32`;
const office = String.raw`C:\Program Files\Microsoft Office\root\Office16`;

const syllables = 'ac bal cor den ex fil gra hub in jot kel lum mar net or pro'.split(' ');
/** One of some thousands of words, a few of them common. */
export function word(random: Random): string {
  const index = random.skewed(syllables.length ** 3);
  return [0, 4, 8].map((shift) => syllables[(index >> shift) & 15]).join('');
}

export const guid = (random: Random): string =>
  [8, 4, 4, 4, 12].map((digits) => random.hex(digits).toUpperCase()).join('-');

const file =
  (extension: string): Words =>
  (random, home) =>
    `"${home}\\${random.pick(['Documents', 'Downloads', 'Desktop'])}\\${word(random)} ${random.between(1, 999)}.${extension}"`;

const renderer: Words = (random) =>
  `--type=${random.pick(['renderer', 'utility', 'gpu-process'])} --lang=en-GB --device-scale-factor=1.25 ` +
  `--renderer-client-id=${random.between(5, 900)} --launch-time-ticks=${random.between(1e6, 1e9)} ` +
  `--field-trial-handle=${random.between(1000, 9000)},i,${random.hex(18)} /prefetch:${random.between(1, 8)}`;

const program = (
  path: string,
  description: string,
  argumentsOf: Words,
  company = 'Microsoft Corporation',
): WindowsProgram => ({ path, description, company, argumentsOf });

/** What runs in an office, the most frequent first. Many are those that rules watch most closely. */
const programs: [WindowsProgram, ...WindowsProgram[]] = [
  program(
    `${system}\\svchost.exe`,
    'Host Process for Windows Services',
    (random) =>
      `-k ${random.pick(['netsvcs', 'LocalService', 'DcomLaunch'])} -p -s ${random.pick(['gpsvc', 'BITS', 'wuauserv', 'Schedule'])}`,
  ),
  program(
    String.raw`C:\Program Files\Google\Chrome\Application\chrome.exe`,
    'Google Chrome',
    renderer,
    'Google LLC',
  ),
  program(`${system}\\conhost.exe`, 'Console Window Host', () => '0xffffffff -ForceV1'),
  program(
    `${system}\\cmd.exe`,
    'Windows Command Processor',
    (random, home) => `/d /c ${file('bat')(random, home)} ${word(random)}`,
  ),
  program(
    `${system}\\WindowsPowerShell\\v1.0\\powershell.exe`,
    'Windows PowerShell',
    (random) =>
      `-NoLogo -Command "Get-ChildItem D:\\${word(random)} | Where-Object Length -gt ${random.between(1, 1e6)}"`,
  ),
  program(
    String.raw`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
    'Microsoft Edge',
    renderer,
  ),
  program(String.raw`C:\Windows\explorer.exe`, 'Windows Explorer', () => '/LoadSavedWindows'),
  program(`${office}\\OUTLOOK.EXE`, 'Microsoft Outlook', () => '/recycle'),
  program(`${office}\\WINWORD.EXE`, 'Microsoft Word', file('docx')),
  program(`${office}\\EXCEL.EXE`, 'Microsoft Excel', file('xlsx')),
  program(`${system}\\dllhost.exe`, 'COM Surrogate', (random) => `/Processid:{${guid(random)}}`),
  program(
    `${system}\\rundll32.exe`,
    'Windows host process (Rundll32)',
    (random) => `${system}\\${word(random)}.dll,Update${word(random)}`,
  ),
  program(`${system}\\wbem\\WmiPrvSE.exe`, 'WMI Provider Host', () => '-secured -Embedding'),
  program(
    `${system}\\reg.exe`,
    'Registry Console Tool',
    (random) => `query HKLM\\SOFTWARE\\${word(random)} /v ${word(random)}`,
  ),
  program(
    `${system}\\schtasks.exe`,
    'Task Scheduler Configuration Tool',
    (random) => `/Query /TN ${word(random)}`,
  ),
  program(
    `${system}\\msiexec.exe`,
    'Windows® installer',
    (random) => `-Embedding ${random.hex(32).toUpperCase()}`,
  ),
  program(
    String.raw`C:\Program Files\Git\cmd\git.exe`,
    'Git for Windows',
    (random) => `log --oneline ${random.hex(40)} -- src/${word(random)}`,
    'The Git Development Community',
  ),
];

const services = program(`${system}\\services.exe`, 'Services and Controller app', () => '');
const named = (name: string) => programs.find(({ path }) => path.endsWith(`\\${name}`)) ?? services;

/** What usually starts those that Explorer does not. */
const parents = new Map(
  Object.entries({
    'svchost.exe': 'services.exe',
    'chrome.exe': 'chrome.exe',
    'msedge.exe': 'msedge.exe',
    'conhost.exe': 'cmd.exe',
    'reg.exe': 'cmd.exe',
    'git.exe': 'powershell.exe',
    'msiexec.exe': 'msiexec.exe',
    'dllhost.exe': 'svchost.exe',
    'WmiPrvSE.exe': 'svchost.exe',
  }).map(([child, parent]) => [named(child), named(parent)]),
);

/** One in twenty is started by anything at all, which many rules take for an attack. */
export const drawParent = (random: Random, child: WindowsProgram): WindowsProgram =>
  random.next() < 0.05 ? drawProgram(random) : (parents.get(child) ?? named('explorer.exe'));

/** One in ten is a company's own, of which there are thousands. */
export function drawProgram(random: Random): WindowsProgram {
  if (random.next() >= 0.1)
    return programs[Math.floor(programs.length * random.next() ** 2)] ?? programs[0];
  const [maker, name] = [word(random), word(random)];
  return program(`C:\\Program Files\\${maker}\\${name}.exe`, name, file('dat'), maker);
}
