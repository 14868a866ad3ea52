import { copyFields, set, type FieldPaths } from '../fields';
import { classify, identify, setResource, setUtcTime } from '../meaning';
import type { VendorReader } from '../reader';
import { objectsOf, textAt } from '../values';
import { describeAudit, outcomeOf, setPrincipal, setTwin } from './audit';
import { classOfChange, readMembership } from './directory-change';

const actorPaths =
  'initiatedBy.user.userPrincipalName initiatedBy.user.displayName initiatedBy.app.displayName';

const paths: FieldPaths = {
  'event.action': 'activityDisplayName',
  'event.provider': 'loggedByService',
  'event.reason': 'resultReason',
  'source.ip': 'initiatedBy.user.ipAddress initiatedBy.app.ipAddress',
  'user.id': 'initiatedBy.user.id initiatedBy.app.servicePrincipalId',
  'user.full_name': 'initiatedBy.user.displayName',
};

/** Microsoft Graph's `directoryAudit`. */
export const readDirectoryAudit: VendorReader = (record, reading, context) => {
  if (record.activityDisplayName === undefined) return false;

  const { fields } = reading;
  const activity = textAt(record, 'activityDisplayName') ?? 'Activity';
  const result = textAt(record, 'result resultStatus');
  const outcome = outcomeOf(result);
  classify(reading, classOfChange(activity));
  copyFields(fields, record, paths);
  setTwin(fields, 'graph', textAt(record, 'correlationId'), activity);
  set(fields, 'event.outcome', result?.toLowerCase() === 'timeout' ? 'failure' : outcome);
  describeAudit(reading, {
    activity,
    actor: textAt(record, actorPaths),
    failed: outcome === 'failure',
    category: textAt(record, 'category'),
  });

  const targets = objectsOf(record.targetResources);
  const user = targets.find((target) => textAt(target, 'userPrincipalName'));
  const group = targets.find((target) => textAt(target, 'type Type') === 'Group');
  setPrincipal(fields, 'user.target', textAt(user, 'userPrincipalName'));
  copyFields(fields, user, { 'user.target.id': 'id' });
  copyFields(fields, group, { 'group.id': 'id', 'group.name': 'displayName' });
  readMembership(
    fields,
    targets.flatMap((target) => objectsOf(target.modifiedProperties)),
  );
  setResource(reading, textAt(targets, 'userPrincipalName displayName'));
  setUtcTime(reading, textAt(record, 'activityDateTime'), context);
  return identify(reading, 'entra.audit', textAt(record, 'id'));
};
