import { LRUCache } from 'lru-cache';

/**
 * What devices and spreadsheets call each thing, in lower case and without punctuation. The names
 * that start with `@` are the event's own properties. An earlier name wins over a later one.
 */
const namesByMeaning = {
  '@time':
    'timestamp eventtimestamp eventtime datetime dateandtime timeutc datetimeutc timestamputc dateutc ' +
    'timecreated timegenerated creationtime creationdate createdat detectiontime logtime ts time',
  '@date': 'date eventdate logdate',
  '@zone': 'tz timezone',
  '@message': 'msg message eventmessage description logdesc text',
  '@level': 'severity level loglevel leveldisplayname lvl priority pri',
  '@category': 'category cat',
  '@outcome': 'outcome result status resultstatus',
  '@protocol': 'proto protocol',
  'source.ip':
    'src srcip sourceip sourceipaddress sourceaddress srcaddr srcaddress clientip clientipaddress ' +
    'cip remoteaddr remoteip remip machineip ipaddress ip',
  'source.port': 'srcport spt sport sourceport clientport',
  'source.mac': 'srcmac smac sourcemac',
  'source.bytes': 'srcbytes sentbyte sentbytes bytessent',
  'source.nat.ip': 'srcpostnat transip',
  'source.nat.port': 'srcpostnatport',
  'destination.ip':
    'dst dstip destip destinationip destinationipaddress destinationaddress dstaddr dstaddress',
  'destination.port': 'dstport dpt dport destport destinationport',
  'destination.mac': 'dstmac dmac destinationmac',
  'destination.bytes': 'dstbytes rcvdbyte rcvdbytes recvbytes bytesreceived',
  'destination.nat.ip': 'dstpostnat tranip',
  'destination.nat.port': 'dstpostnatport',
  'user.name':
    'usrname username user userprincipalname accountname account userid userids ' + 'unauthuser',
  'source.user.name': 'suser susr srcuser sourceuser sourceusername',
  'destination.user.name': 'duser dstuser destinationuser targetuser targetusername',
  'host.name': 'devname devicename computer computername machinename host hostname',
  'process.name': 'processname program',
  'process.pid': 'pid processid',
  'process.command_line': 'commandline cmdline',
  'file.path': 'filepath',
  'file.name': 'filename fname',
  'url.original': 'url uri requesturl',
  'http.request.method': 'httpmethod requestmethod',
  'user_agent.original': 'useragent httpuseragent',
  'rule.name': 'rulename policyname policy',
  'event.code': 'eventid eventcode logid',
  'event.action': 'action act operation operations activity event',
  'event.reason': 'reason failurereason',
};

export interface CommonName {
  meaning: string;
  /** The lower wins. */
  rank: number;
}

const commonNames = new Map<string, CommonName>(
  Object.entries(namesByMeaning).flatMap(([meaning, names]) =>
    names.split(' ').map((name, rank) => [name, { meaning, rank }]),
  ),
);

/** In CEF, a vendor puts its name before keys of its own. */
const vendorPrefix = /^(?:FTNTFGT|FortinetFortiGate|PanOS|BitdefenderGZ|ad\.)/;
const plain = (name: string) =>
  name
    .replace(vendorPrefix, '')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

const known = new LRUCache<string, CommonName | false>({
  max: 10_000,
  memoMethod: (name) => commonNames.get(plain(name)) ?? false,
});

/** `Source IP`, `src_ip` and `srcip` all mean `source.ip`. */
export const commonNameOf = (name: string): CommonName | false =>
  name.length <= 40 && known.memo(name);
