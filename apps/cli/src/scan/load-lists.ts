import { describeProblems, limits, namedListSchema, type NamedList } from '@guardianx/contracts';
import { fileError } from '../input/open-file';
import { note } from '../output/notes';
import { readText } from './load-rules';

const tooLarge = `a list's file may hold up to ${limits.ruleFileBytes / 2 ** 20} MiB`;

async function loadList(option: string): Promise<NamedList> {
  const [, name, file] = /^([^=]+)=(.+)$/s.exec(option) ?? [];
  if (file === undefined) throw new Error('Give --list as NAME=FILE');
  try {
    const lines = (await readText(file, tooLarge)).split(/[\r\n]+/);
    const values = lines.map((line) => line.trim()).filter(Boolean);
    if (values.length === 0) note(`${file}: the list is empty, so it matches nothing.`);
    const list = namedListSchema.safeParse({ name, values });
    if (list.success) return list.data;
    throw new Error(describeProblems(list.error));
  } catch (error) {
    throw fileError(file, error);
  }
}

/** Each option is `NAME=FILE`, and a file has one value on each line. */
export async function loadLists(options: string[]): Promise<NamedList[]> {
  const lists = await Promise.all(options.map(loadList));
  const twice = lists.find(({ name }, at) => lists.findIndex((it) => it.name === name) < at);
  if (twice) throw new Error(`The list ${twice.name} is given twice`);
  return lists;
}
