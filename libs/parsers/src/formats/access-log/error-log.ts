import { setRequest } from '.';
import { readIp, setPeer } from '../../address';
import { severityOfLevel } from '../../levels';
import { emptyReading, flagTime, type FormatReader } from '../../reading';
import { readTime } from '../../time/read-time';

const nginx = /^(?<time>\d{4}\/\d\d\/\d\d [\d:]{8}) \[(?<level>[a-z]+)\] (?<pid>\d{1,10})#\d+: /;
const apache =
  /^\[(?<time>\w{3} \w{3} [\d :.]{11,20} \d{4})\] \[(?:\w*:)?(?<level>[a-z]+)\d?\] (?:\[pid (?<pid>\d{1,10})(?::tid \d+)?\] )?(?:[^[]{1,80}: (?=\[client ))?(?:\[client (?<client>[^\]]+)\] )?/;
const nginxClient = /, client: (\S+), server: [^\s,]*(?:, request: "([^"]*)")?/;

/** Apache's and nginx's error logs. */
export const readErrorLog: FormatReader = (text, context) => {
  const match = (text.startsWith('[') ? apache : nginx).exec(text);
  if (!match?.groups) return undefined;
  const { time = '', level = '', pid, client } = match.groups;
  const reading = emptyReading('');
  const { fields } = reading;
  reading.time = readTime(time, context);
  if (reading.time === undefined) flagTime(fields, time);
  reading.severity = severityOfLevel(level);
  reading.category = 'Network Security';
  fields['log.level'] = level;
  fields['event.category'] = 'web';
  if (pid !== undefined) fields['process.pid'] = Number(pid);

  if (client !== undefined) {
    // Since 2.4, which names the process, Apache adds the port, with no brackets around IPv6.
    const portAt = client.lastIndexOf(':');
    const hasPort = pid !== undefined && readIp(client.slice(0, portAt)) !== undefined;
    setPeer(
      fields,
      hasPort ? client.slice(0, portAt) : client,
      hasPort ? client.slice(portAt + 1) : undefined,
    );
  } else if (!text.startsWith('[') && text.split(', client: ', 3).length === 2) {
    // nginx quotes the client on both sides of this, so of two addresses either may be made up.
    const [, peer, request = ''] = nginxClient.exec(text) ?? [];
    setPeer(fields, peer);
    setRequest(fields, request);
  }
  return reading;
};
