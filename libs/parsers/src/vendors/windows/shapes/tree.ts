import { numberOf } from '../../fields';
import { textOf } from '../../values';
import { auditOf, type Pairs, type WindowsEvent } from '../event';

/** An element of an event's XML, or of JSON that mirrors it. */
export interface Element {
  name: string;
  attributes: Pairs;
  children: Element[];
  text: string;
}

const childOf = (parent: Element | undefined, name: string) =>
  parent?.children.find((child) => child.name === name);

const attributeOf = (element: Element | undefined, name: string) =>
  element?.attributes.find(([key]) => key === name)?.[1];

/** Every child repeats its parent's name, so a small event could otherwise fill the memory. */
const longestPrefix = 128;

function addLeaves(pairs: Pairs, name: string, element: Element): void {
  pairs.push([name, element.text]);
  if (element.attributes.length + element.children.length === 0) return;
  const prefix = name.slice(0, longestPrefix);
  for (const [key, value] of element.attributes) pairs.push([`${prefix}.${key}`, value]);
  for (const child of element.children) addLeaves(pairs, `${prefix}.${child.name}`, child);
}

/** Data with no name is `param1`, `param2` and so on, as Winlogbeat calls it. */
export function eventDataOf(eventData: Element | undefined): Pairs {
  const pairs: Pairs = [];
  eventData?.children.forEach((child, index) => {
    if (child.name !== 'Data') addLeaves(pairs, child.name, child);
    else pairs.push([attributeOf(child, 'Name') || `param${index + 1}`, child.text]);
  });
  return pairs;
}

/** `UserData` holds one element, which the provider names. */
export function userDataOf(userData: Element | undefined): Pairs {
  const [wrapper] = userData?.children ?? [];
  if (!wrapper) return [];
  const pairs: Pairs = [['xml_name', wrapper.name], ...wrapper.attributes];
  for (const child of wrapper.children) addLeaves(pairs, child.name, child);
  return pairs;
}

export function eventOfTree(root: Element): WindowsEvent | undefined {
  const system = childOf(root, 'System');
  const text = (name: string) => textOf(childOf(system, name)?.text.trim());
  const attribute = (name: string, key: string) => textOf(attributeOf(childOf(system, name), key));
  const id = numberOf(text('EventID'));
  if (id === undefined) return undefined;

  return {
    id,
    provider: attribute('Provider', 'Name') ?? attribute('Provider', 'EventSourceName'),
    channel: text('Channel'),
    computer: text('Computer'),
    recordId: text('EventRecordID'),
    time: attribute('TimeCreated', 'SystemTime'),
    level: text('Level'),
    audit: auditOf(text('Keywords')),
    message: childOf(childOf(root, 'RenderingInfo'), 'Message')?.text,
    eventData: eventDataOf(childOf(root, 'EventData')),
    userData: userDataOf(childOf(root, 'UserData')),
    header: {
      provider_guid: attribute('Provider', 'Guid'),
      activity_id: attribute('Correlation', 'ActivityID'),
      related_activity_id: attribute('Correlation', 'RelatedActivityID'),
      'process.pid': attribute('Execution', 'ProcessID'),
      'process.thread.id': attribute('Execution', 'ThreadID'),
      'user.identifier': attribute('Security', 'UserID'),
      version: text('Version'),
      task: text('Task'),
      opcode: text('Opcode'),
      keywords: text('Keywords'),
    },
  };
}
