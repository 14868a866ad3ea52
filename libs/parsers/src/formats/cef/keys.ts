import type { CommonName } from '../../naming/common-names';

/** Each meaning, and the short and long CEF keys that have it. An earlier key wins. */
const keysByMeaning = {
  '@time': 'rt deviceReceiptTime',
  '@zone': 'dtz deviceTimeZone',
  '@message': 'msg message',
  '@category': 'cat deviceEventCategory',
  '@outcome': 'outcome eventOutcome categoryOutcome',
  '@protocol': 'proto transportProtocol',
  'source.ip': 'src sourceAddress c6a2',
  // Imperva writes the client's port as `cpt`, and the server's as `spt`.
  'source.port': 'cpt spt sourcePort',
  'source.mac': 'smac sourceMacAddress',
  'source.domain': 'shost sourceHostName',
  'source.bytes': 'in bytesIn',
  'source.nat.ip': 'sourceTranslatedAddress',
  'source.nat.port': 'sourceTranslatedPort',
  'source.user.name': 'suser sourceUserName',
  'source.user.id': 'suid sourceUserId',
  'source.user.domain': 'sntdom sourceNtDomain',
  'source.process.name': 'sproc sourceProcessName',
  'source.process.pid': 'spid sourceProcessId',
  'destination.ip': 'dst destinationAddress c6a3',
  'destination.port': 'dpt destinationPort',
  'destination.mac': 'dmac destinationMacAddress',
  'destination.domain': 'dhost destinationHostName',
  'destination.bytes': 'out bytesOut',
  'destination.nat.ip': 'destinationTranslatedAddress',
  'destination.nat.port': 'destinationTranslatedPort',
  'destination.user.name': 'duser destinationUserName',
  'destination.user.id': 'duid destinationUserId',
  'destination.user.domain': 'dntdom destinationNtDomain',
  'destination.process.name': 'dproc destinationProcessName',
  'destination.process.pid': 'dpid destinationProcessId',
  'observer.ip': 'dvc deviceAddress',
  'observer.hostname': 'dvchost deviceHostName',
  'observer.mac': 'dvcmac deviceMacAddress',
  'observer.ingress.interface.name': 'deviceInboundInterface',
  'observer.egress.interface.name': 'deviceOutboundInterface',
  'network.application': 'app applicationProtocol',
  'event.action': 'act deviceAction',
  'event.reason': 'reason',
  'event.id': 'externalId eventId',
  'file.name': 'fname fileName',
  'file.path': 'filePath',
  'file.size': 'fsize fileSize',
  'url.original': 'request requestUrl',
  'http.request.method': 'requestMethod',
  'user_agent.original': 'requestClientApplication',
};

/** By the key in lower case, since senders differ in that. These rank above all common names. */
export const cefKeys = new Map<string, CommonName>(
  Object.entries(keysByMeaning).flatMap(([meaning, keys]) =>
    keys.split(' ').map((key, index) => [key.toLowerCase(), { meaning, rank: index - 100 }]),
  ),
);
// The ends of an activity give the time only if nothing else does.
['start', 'starttime', 'end', 'endtime'].forEach((key, index) => {
  cefKeys.set(key, { meaning: '@time', rank: 100 + index });
});
