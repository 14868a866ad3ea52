import { unescape } from 'node:querystring';
import { knownSettings } from './read-settings';

/** Hiding every `abc` would garble the logs, and so give it away. */
const shortestHidden = 6;

/** By hand, since a URL with several hosts or with a mistake in it has a password too. */
function passwordsIn(url: string): string[] {
  const found = url.matchAll(/\/\/[^:/]*:(.*)@|password=([^&]*)/gi);
  return [...found].flatMap(([, inFront, inQuery]) => {
    const password = inFront ?? inQuery ?? '';
    return [password, unescape(password)];
  });
}

/** A last defence, for a library that quotes a setting in its error. */
export function secretHider(environment: NodeJS.ProcessEnv): (text: string) => string {
  const secrets = [...knownSettings]
    .flatMap(([name, schema]) => {
      const [kind, value = ''] = [schema.meta()?.secret, environment[name]];
      return kind === 'value' ? [value] : kind === 'password' ? passwordsIn(value) : [];
    })
    .filter(({ length }) => length >= shortestHidden)
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((hidden, secret) => hidden.replaceAll(secret, '[hidden]'), text);
}
