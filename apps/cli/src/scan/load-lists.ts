import { describeProblems, namedListSchema, type NamedList } from '@guardianx/contracts';
import { fileError } from '../input/open-file';
import { readText } from './load-rules';

async function loadList(option: string): Promise<NamedList> {
  const [, name, file] = /^([^=]+)=(.+)$/s.exec(option) ?? [];
  if (file === undefined) throw new Error('Give --list as NAME=FILE');
  try {
    const lines = (await readText(file)).split(/[\r\n]+/);
    const values = lines.map((line) => line.trim()).filter(Boolean);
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
