import { actionLabels, incidentName, incidentPath } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useCan } from '../../api/session';
import { capitalise, plural, revealDirection } from '../../ui/format';
import { SeverityMark } from '../../ui/tags';
import { Ago } from '../../ui/time';
import { useAlertsToShow } from '../alerts/new-alerts';
import { incidentsUrl, involvedUrl } from '../incidents/links';
import { Score } from '../incidents/risk/risk-parts';
import { alarmPlanUrl } from '../physical/alarms/alarm-parts';
import { systemsUrl } from '../physical/links';
import { isSounding } from '../physical/use-building';
import { alarmNames } from '../physical/words';
import { AlertRow } from './alert-row';
import { approvalsUrl, newAlertsUrl, openAlarmsUrl, riskUrl } from './links';
import { ListPanel, panelRows, Row } from './list-panel';
import { useAlarms, useApprovals, useOpenIncidents, useRisks } from './queries';

function Age({ since }: { since: string }) {
  return (
    <span className="muted">
      <Ago time={Date.parse(since)} />
    </span>
  );
}

export function OpenIncidents() {
  const query = useOpenIncidents();
  const rows = query.data?.incidents.map((incident) => (
    <Row
      key={incident.id}
      mark={<SeverityMark severity={incident.severity} />}
      name={incident.title}
      to={incidentPath(incident.id)}
      demo={incident.demo}
      note={[
        incidentName(incident),
        capitalise(incident.severity),
        plural(incident.findingCount, 'finding'),
        incident.owner ?? 'No owner',
      ].join(' · ')}
    >
      <Age since={incident.lastEventAt} />
    </Row>
  ));
  return (
    <ListPanel
      {...{ query, rows }}
      title="Open incidents"
      link={{ text: 'All incidents', to: incidentsUrl({ sort: 'severity' }) }}
      empty="No open incidents. Alerts that share a person, host or address gather into one."
    />
  );
}

export function NewAlerts() {
  const { latest, shown } = useAlertsToShow(panelRows);
  return (
    <ListPanel
      title="New alerts"
      link={{ text: 'Triage', to: newAlertsUrl }}
      query={latest}
      rows={latest.data && shown.map((alert) => <AlertRow key={alert.id} alert={alert} />)}
      empty="No new alerts. One appears here as soon as events match a rule."
    />
  );
}

export function RiskyEntities() {
  const query = useRisks();
  const maySeePeople = useCan()('people:read');
  const rows = query.data?.risks.map((risk) => (
    <Row
      key={`${risk.demo}:${risk.kind}:${risk.value}`}
      name={risk.label ?? risk.value}
      to={risk.kind === 'person' && !maySeePeople ? riskUrl : involvedUrl(risk)}
      demo={risk.demo}
      note={[capitalise(risk.kind), risk.contributions[0]?.name].filter(Boolean).join(' · ')}
    >
      <Score score={risk.score} />
    </Row>
  ));
  return (
    <ListPanel
      {...{ query, rows }}
      title="Risky entities"
      link={{ text: 'Ranking', to: riskUrl }}
      empty="People, hosts and addresses appear here when recent findings name them."
    />
  );
}

export function BuildingAlarms() {
  const query = useAlarms();
  const rows = query.data?.alarms.map((alarm) => (
    <Row
      key={alarm.id}
      mark={<SeverityMark severity={alarm.severity} />}
      name={alarm.message}
      to={alarm.site ? alarmPlanUrl(alarm) : openAlarmsUrl}
      demo={alarm.demo}
      note={[
        alarmNames[alarm.type],
        isSounding(alarm) ? 'Active' : 'Cleared',
        revealDirection(alarm.site?.name ?? alarm.source),
      ].join(' · ')}
    >
      <Age since={alarm.raisedAt} />
    </Row>
  ));
  return (
    <ListPanel
      {...{ query, rows }}
      title="Building alarms"
      link={{ text: 'All alarms', to: openAlarmsUrl }}
      empty={
        <>
          No open alarms. They come from the panels, doors and cameras that you{' '}
          <Link to={systemsUrl}>connect</Link>.
        </>
      }
    />
  );
}

export function Approvals() {
  const query = useApprovals();
  const rows = query.data?.actions.map((action) => (
    <Row
      key={action.id}
      name={`${actionLabels[action.type]} ${action.target}`}
      to={approvalsUrl}
      demo={action.demo}
      note={`${incidentName(action.incident)} · ${revealDirection(action.reason)}`}
    >
      <Age since={action.createdAt} />
    </Row>
  ));
  return (
    <ListPanel
      {...{ query, rows }}
      title="Approvals"
      link={{ text: 'Review', to: approvalsUrl }}
      empty="Nothing waits. A playbook asks here before it changes another system."
    />
  );
}
