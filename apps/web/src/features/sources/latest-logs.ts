import { routes } from '@guardianx/contracts';
import { call } from '../../api/call';

const count = 5;
const unparsed = 'log.flags:* OR format:raw';

/** A few of a source's latest logs, those that were not understood first. */
export async function latestLogs(source: string): Promise<string[]> {
  const find = async (from?: string) => {
    const pages = await Promise.all(
      [unparsed, undefined].map((q) =>
        call(routes.listEvents, { query: { source, q, from, pageSize: count } }),
      ),
    );
    const texts = pages.flatMap(({ logs }) => logs.map(({ rawLog }) => rawLog));
    return [...new Set(texts)].slice(0, count);
  };
  // The whole store is searched only for a source that sent nothing from the last day.
  const recent = await find();
  return recent.length > 0 ? recent : find('1970-01-01');
}
