import type { Random } from '../../random';
import { address, drawActor } from '../company';
import { drawParent, drawProgram, guid, word, type WindowsProgram } from './windows-programs';

type Data = Record<string, string | number>;

export interface SysmonEvent {
  id: number;
  time: string;
  computer: string;
  recordId: number;
  data: Data;
}

interface Scene {
  random: Random;
  program: WindowsProgram;
  home: string;
  user: string;
  ip: string;
}

const hashes = (random: Random) =>
  `MD5=${random.hex(32)},SHA256=${random.hex(64)},IMPHASH=${random.hex(32)}`.toUpperCase();

const versionInfo = (random: Random, path: string, { description, company }: WindowsProgram) => ({
  FileVersion: `10.0.${random.between(19_041, 26_100)}.${random.between(1, 7000)}`,
  Description: description,
  Product: path.startsWith('C:\\Windows') ? 'Microsoft® Windows® Operating System' : description,
  Company: company,
  OriginalFileName: path.slice(path.lastIndexOf('\\') + 1),
});

const commandLine = (program: WindowsProgram, { random, home }: Scene) =>
  `"${program.path}" ${program.argumentsOf(random, home)}`;

function processCreated(scene: Scene): Data {
  const { random, program, home, user } = scene;
  const parent = drawParent(random, program);
  return {
    ...versionInfo(random, program.path, program),
    CommandLine: commandLine(program, scene),
    CurrentDirectory: `${home}\\`,
    LogonGuid: guid(random),
    LogonId: `0x${random.hex(6)}`,
    TerminalSessionId: random.between(0, 3),
    IntegrityLevel: random.pick(['Medium', 'Medium', 'Medium', 'High', 'Low']),
    Hashes: hashes(random),
    ParentProcessGuid: guid(random),
    ParentProcessId: random.between(400, 30_000),
    ParentImage: parent.path,
    ParentCommandLine: commandLine(parent, scene),
    ParentUser: user,
  };
}

const connected = ({ random, ip }: Scene): Data => ({
  Protocol: random.pick(['tcp', 'tcp', 'udp']),
  Initiated: random.pick(['true', 'true', 'false']),
  SourceIsIpv6: 'false',
  SourceIp: ip,
  SourceHostname: '-',
  SourcePort: random.between(49_152, 65_535),
  DestinationIsIpv6: 'false',
  DestinationIp: address(random.skewed(50_000)),
  DestinationHostname: `${word(random)}.example.com`,
  DestinationPort: random.pick([443, 443, 443, 80, 53, 389, 445]),
});

function imageLoaded({ random, program }: Scene): Data {
  const path = `C:\\Windows\\System32\\${random.pick(['ole32', 'crypt32', 'ws2_32', word(random)])}.dll`;
  return {
    ImageLoaded: path,
    ...versionInfo(random, path, program),
    Hashes: hashes(random),
    Signed: 'true',
    Signature: 'Microsoft Windows',
    SignatureStatus: 'Valid',
  };
}

function processAccessed({ random, program, user }: Scene): Data {
  const frame = () =>
    `C:\\Windows\\System32\\${random.pick(['ntdll', 'KERNELBASE', 'RPCRT4', 'combase'])}.dll+${random.hex(5)}`;
  return {
    SourceProcessGUID: guid(random),
    SourceProcessId: random.between(400, 30_000),
    SourceImage: program.path,
    TargetProcessGUID: guid(random),
    TargetProcessId: random.between(400, 30_000),
    TargetImage: drawProgram(random).path,
    GrantedAccess: random.pick(['0x1000', '0x1400', '0x1410', '0x2000']),
    CallTrace: Array.from({ length: random.between(3, 12) }, frame).join('|'),
    SourceUser: user,
    TargetUser: user,
  };
}

function fileCreated({ random, home }: Scene): Data {
  const folder = random.pick(['AppData\\Local\\Temp', 'AppData\\Roaming', 'Documents']);
  const extension = random.pick(['tmp', 'log', 'json', 'docx', 'png']);
  return { TargetFilename: `${home}\\${folder}\\${word(random)}\\${random.hex(8)}.${extension}` };
}

const registryKey = (random: Random) =>
  random.pick([
    String.raw`HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\Installer`,
    String.raw`HKLM\System\CurrentControlSet\Services\Tcpip\Parameters\Interfaces`,
    String.raw`HKU\S-1-5-21-1004336348-1177238915-682003330-1105\SOFTWARE\Microsoft\Office\16.0`,
  ]) + `\\{${guid(random)}}\\${word(random)}`;

const keyCreated = ({ random }: Scene): Data => ({
  EventType: 'CreateKey',
  TargetObject: registryKey(random),
});

const valueSet = ({ random }: Scene): Data => ({
  EventType: 'SetValue',
  TargetObject: registryKey(random),
  Details: random.pick([`DWORD (0x${random.hex(8)})`, 'Binary Data', word(random)]),
});

const nameAsked = ({ random }: Scene): Data => ({
  QueryName: `${word(random)}.${word(random)}.example`,
  QueryStatus: 0,
  QueryResults: `::ffff:${address(random.skewed(50_000))};`,
});

type Kind = [id: number, percent: number, dataOf: (scene: Scene) => Data];

/** New processes meet the most rules by far, so their share is above what is usual. */
const kinds: [Kind, ...Kind[]] = [
  [1, 30, processCreated],
  [3, 15, connected],
  [7, 10, imageLoaded],
  [10, 5, processAccessed],
  [11, 12, fileCreated],
  [12, 5, keyCreated],
  [13, 15, valueSet],
  [22, 8, nameAsked],
];
const weighted = kinds.flatMap((kind) => Array<Kind>(kind[1]).fill(kind));

export function drawSysmonEvent(random: Random, time: Date): SysmonEvent {
  const { user: name, host, ip, pid } = drawActor(random);
  const [id, , dataOf] = weighted[random.between(0, weighted.length - 1)] ?? kinds[0];
  const [program, user] = [drawProgram(random), `CORP\\${name}`];
  const actor = { ProcessGuid: guid(random), ProcessId: pid, Image: program.path, User: user };
  return {
    id,
    time: time.toISOString(),
    computer: `${host}.corp.example`,
    recordId: random.between(1, 1e7),
    data: {
      RuleName: '-',
      UtcTime: time.toISOString().slice(0, 23).replace('T', ' '),
      // One process reaching into another names both, as source and target.
      ...(id !== 10 && actor),
      ...dataOf({ random, program, home: `C:\\Users\\${name}`, user, ip }),
    },
  };
}
