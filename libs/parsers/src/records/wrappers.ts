import { commonNameOf } from '../naming/common-names';

const listName = '(?:value|[Rr]ecords|[Ff]indings|[Ee]vents|logs)';
const isListName = new RegExp(`^${listName}$`);
/** The start of the list in which an API or an export wraps its logs. */
export const listStart = new RegExp(String.raw`"${listName}"\s*:\s*\[(?=\s*[{\]])`);
const listAtEnd = new RegExp(String.raw`"${listName}"\s*:\s*\[$`);
const paging = /^[@$]|odata|next|token|link|count|total|page|cursor|more|^ResponseMetadata$/i;

function keysOf(json: string): string[] | undefined {
  try {
    return Object.keys(JSON.parse(json) as object);
  } catch {
    return undefined;
  }
}

function isKeyOfLog(key: string): boolean {
  const common = commonNameOf(key);
  return key === 'id' || (common && ['@time', '@message', 'event.action'].includes(common.meaning));
}

/** A log may have a list of such a name too, but it has a time, a message or an id beside it. */
export const isLogObject = (json: string): boolean => keysOf(json)?.some(isKeyOfLog) ?? false;

/** Whether an object that has been read as far as a `[` is a wrapper, and that is its list. */
export function opensWrapper(start: string): boolean {
  const keys = listAtEnd.test(start) ? keysOf(`${start}]}`) : undefined;
  return keys !== undefined && !keys.some(isKeyOfLog);
}

/** The keys of a wrapper that are neither its list nor about paging. */
export const otherKeysOf = (wrapper: string): string[] =>
  (keysOf(wrapper) ?? []).filter((key) => !isListName.test(key) && !paging.test(key));
