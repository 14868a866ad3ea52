import { limits } from '@guardianx/contracts';
import { isObject } from '../../../formats/json/flatten';
import type { VendorRecord } from '../../reader';
import type { WindowsEvent } from '../event';
import { eventOfTree, type Element } from './tree';

export const scalarText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : '';

/** evtx_dump lists unnamed data inside one `#text`. */
function itemsOf(value: unknown): unknown[] {
  const items = isObject(value) && Array.isArray(value['#text']) ? value['#text'] : value;
  return Array.isArray(items) ? items : [items];
}

function addAttributes(element: Element, attributes: unknown): void {
  if (!isObject(attributes)) return;
  for (const key in attributes) {
    if (!key.startsWith('xmlns')) element.attributes.push([key, scalarText(attributes[key])]);
  }
}

/** Each item of a list repeats the list's name. */
const longestName = 256;

/** Attributes are under `#attributes`, beside their element as `NAME_attributes`, or `@NAME`. */
export function treeOf(name: string, value: unknown, depth = 0): Element {
  const element: Element = { name, attributes: [], children: [], text: scalarText(value) };
  if (!isObject(value) || depth > limits.nesting) return element;

  for (const key in value) {
    const child = value[key];
    if (key === '#text') element.text = scalarText(child);
    else if (key === '#attributes') addAttributes(element, child);
    else if (key.startsWith('@')) addAttributes(element, { [key.slice(1)]: child });
    else if (key.endsWith('_attributes')) {
      const owner = key.slice(0, -'_attributes'.length);
      if (!Object.hasOwn(value, owner)) {
        element.children.push(treeOf(owner, { '#attributes': child }, depth + 1));
      }
    } else
      for (const item of itemsOf(child))
        element.children.push(treeOf(key.slice(0, longestName), item, depth + 1));
  }
  return element;
}

/** JSON that mirrors the XML, as evtx_dump, Chainsaw and xmltodict write it. */
export function eventOfExport(record: VendorRecord): WindowsEvent | undefined {
  const event = isObject(record.Event) ? record.Event : record;
  return isObject(event.System) ? eventOfTree(treeOf('Event', event)) : undefined;
}
