import { Button } from '@blueprintjs/core';
import { GlobeNetworkIcon } from '@blueprintjs/icons';
import { routes, type IpRestriction } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { call } from '../../api/call';
import { refetchUnder, securityFreshness, useRoute, useSubmit } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { Field, useForm } from '../../ui/form';
import { Item, Section } from '../../ui/section';
import { ErrorPanel, Loading, Notice } from '../../ui/states';
import { toast } from '../../ui/toast';

async function changed(message: string): Promise<void> {
  await refetchUnder(routes.listIpRestrictions);
  toast.success(message);
}

const removal = {
  onSuccess: () => changed('IP restriction removed successfully'),
  onError: (error: Error) => toast.error('Failed to remove IP restriction', error),
};

const exemption = 'Logs can still be sent from anywhere.';

export function IpRestrictions() {
  const { data, error, refetch } = useRoute(routes.listIpRestrictions, {}, securityFreshness);
  const clear = useMutation({ mutationFn: () => call(routes.clearIpRestrictions), ...removal });
  if (!data) {
    return error ? (
      <ErrorPanel title="Failed to load IP restrictions" error={error} onRetry={refetch} />
    ) : (
      <Loading />
    );
  }
  const { ipRestrictions: list, yourAddress } = data;

  const clearButton = list.length > 1 && (
    <ConfirmButton
      button={{ text: 'Remove all', intent: 'danger' }}
      title="Remove all IP restrictions"
      action="Remove"
      mutation={clear}
    >
      Every address will be let in again.
    </ConfirmButton>
  );

  return (
    <div className="stack narrow-page">
      <Section title="Allowed addresses" actions={clearButton}>
        {list.length === 0 ? (
          <Notice tone="info" title="Every address is let in.">
            Once you add one, all that are not listed are refused, for every user and API key.{' '}
            {exemption}
          </Notice>
        ) : (
          <>
            <p className="muted">
              All other addresses are refused, for every user and API key. {exemption}
            </p>
            <ul className="items">
              {list.map((entry) => (
                <Entry key={entry.id} {...entry} isLast={list.length === 1} />
              ))}
            </ul>
          </>
        )}
      </Section>
      <AddForm yourAddress={yourAddress} />
    </div>
  );
}

function Entry({ id, ip, description, isLast }: IpRestriction & { isLast: boolean }) {
  const remove = useMutation({
    mutationFn: () => call(routes.removeIpRestriction, { params: { id } }),
    ...removal,
  });
  return (
    <Item icon={<GlobeNetworkIcon />} name={<code>{ip}</code>} note={description}>
      <ConfirmButton
        button={{ text: 'Remove', intent: 'danger', 'aria-label': `Remove ${ip}` }}
        title="Remove IP restriction"
        action="Remove"
        mutation={remove}
      >
        {isLast
          ? 'Every address will be let in again.'
          : `${ip} will be refused, unless another entry covers it.`}
      </ConfirmButton>
    </Item>
  );
}

/** An empty input is left out of a form's values, and this gives it the route's own message. */
const { body } = routes.addIpRestriction;
const newEntry = body.extend({ ip: body.shape.ip.prefault('') });

function AddForm({ yourAddress }: { yourAddress: string }) {
  const element = useRef<HTMLFormElement>(null);
  const add = useSubmit(routes.addIpRestriction, {
    onSuccess() {
      element.current?.reset();
      return changed('IP restriction added successfully');
    },
  });
  const { form, field } = useForm(newEntry, add.mutate);
  return (
    <Section title="Add an address">
      {add.error && <ErrorPanel title="Failed to add IP restriction" error={add.error} />}
      <form {...form} ref={element} className="form-grid">
        <Field
          {...field('ip')}
          label="IP address or range"
          placeholder="192.0.2.0/24"
          hint={`IPv4 or IPv6. Yours is ${yourAddress}, and must stay allowed.`}
          autoComplete="off"
          spellCheck={false}
        />
        <Field {...field('description')} label="Description" autoComplete="off" maxLength={200} />
        <div className="wide">
          <Button
            type="submit"
            intent="primary"
            text="Add IP restriction"
            loading={add.isPending}
          />
        </div>
      </form>
    </Section>
  );
}
