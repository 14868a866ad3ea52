import { routes, type RouteSpec } from '@guardianx/contracts';
import type { QueryFilters } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { queryClient, under } from '../../api/queries';
import { createAlertAnnouncer } from '../alerts/alert-toast';
import { paced } from './paced';
import { eventNews, openStream } from './stream';

/** Refetches what is on screen, without cancelling a request that is on its way. */
async function refetchAll(queries: QueryFilters): Promise<void> {
  const invalidate = () =>
    queryClient.invalidateQueries(
      { ...queries, refetchType: document.hidden ? 'none' : 'active' },
      { cancelRefetch: false },
    );
  // A request that set out before the signal may miss the news: let it finish, then ask again.
  if (queryClient.isFetching(queries) > 0) await invalidate();
  await invalidate();
}

const refetch = (route: RouteSpec) => refetchAll(under(route));

const alertsPath = routes.listAlerts.path;
const refetchAlertLists = paced(() => refetchAll({ queryKey: [alertsPath] }), 500);
/** Totals cost more, and can wait longer. */
const refetchAlertDetails = paced(
  () =>
    refetchAll({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(`${alertsPath}/`) }),
  1000,
);
const refetchEvents = paced(() => refetch(routes.listEvents), 1000);
const rulesChanged = paced(() => refetch(routes.listRules), 5000);
const alarmsChanged = paced(() => refetch(routes.listBuildingAlarms), 2000);
const anomaliesChanged = paced(async () => {
  await Promise.all([routes.listAnomalies, routes.getAnomalyEngine].map(refetch));
}, 1000);

function alertsChanged(): void {
  refetchAlertLists();
  refetchAlertDetails();
}

function eventsChanged(): void {
  refetchEvents();
  eventNews.set(Date.now());
}

/** The stream carries only a sample, so a message is a signal to ask the API again. */
export function LiveUpdates() {
  const navigate = useNavigate();
  const goTo = useEffectEvent((url: string) => void navigate(url));

  useEffect(() => {
    const announce = createAlertAnnouncer((url) => goTo(url));
    return openStream({
      onConnect() {
        eventsChanged();
        alertsChanged();
        anomaliesChanged();
      },
      onMessage(message) {
        if (message.type === 'log') {
          eventsChanged();
          return;
        }
        if (message.type === 'anomaly') {
          anomaliesChanged();
          return;
        }
        alertsChanged();
        if (message.change === 'created') {
          rulesChanged();
          if (message.data.severity === 'critical') alarmsChanged();
          if (!message.data.backfill) announce(message.data);
        }
      },
    });
  }, []);

  return null;
}
