import { hourMs, type Stream } from '@guardianx/collection';
import { readKeptWindows } from '../tenant/kept-windows';
import { storePage } from '../tenant/records';
import { keptDays, type GraphList } from './graph-list';

export const graphStream = (list: GraphList): Pick<Stream, 'check' | 'sync'> => ({
  async check(signal) {
    await list.page({ from: new Date(Date.now() - hourMs), to: new Date(), pageSize: 1 }, signal);
  },

  sync: (sync) =>
    readKeptWindows(sync, keptDays, async (window) => {
      for await (const page of list.pages(window, sync.signal))
        await storePage(sync, page, window.backfill);
    }),
});
