import { Button } from '@blueprintjs/core';
import type { TenantCredentials } from '@guardianx/contracts';
import { useState } from 'react';
import { Notice } from '../../../ui/states';
import { graphErrorEvent } from '../integration-error';
import { describeFailure } from './describe-failure';

/** `waiting` is to be shown: it is the way out of a sign-in whose popup has been closed. */
export function useSignIn() {
  const [popup, setPopup] = useState<{ cancel: () => void }>();

  async function tokenFor(app: TenantCredentials): Promise<string> {
    const { acquireToken } = await import('./msal');
    const token = await new Promise<string>((resolve, reject) => {
      const cancel = () => reject(Object.assign(new Error(), { errorCode: 'user_cancelled' }));
      acquireToken(app, () => setPopup({ cancel })).then(resolve, reject);
    })
      .catch((cause: unknown) => {
        const { message, isRegistration } = describeFailure(cause, location.origin);
        if (isRegistration)
          dispatchEvent(new CustomEvent(graphErrorEvent, { detail: { message } }));
        throw new Error(message, { cause });
      })
      .finally(() => setPopup(undefined));
    if (!token) throw new Error('Failed to obtain access token');
    return token;
  }

  const waiting = popup && (
    <Notice
      tone="info"
      title="Sign in to Microsoft in the window that has opened."
      actions={<Button size="small" text="Cancel sign-in" onClick={popup.cancel} />}
    >
      If it shows AADSTS500113 or AADSTS50011, register {location.origin} as the app&apos;s redirect
      URI.
    </Notice>
  );
  return { tokenFor, waiting };
}
