import { sleep } from 'k6';
import http from 'k6/http';
import { url } from './settings.js';

export const headersOf = (token) => ({
  'content-type': 'application/json',
  ...(token && { authorization: `Bearer ${token}` }),
});

export const queryOf = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');

export const isToldToWait = ({ status }) => status === 429 || status === 503;

/** For setting up and tearing down. It waits out the rate limit, and throws on a failure. */
export function call(token, method, path, body) {
  for (let attempt = 1; ; attempt++) {
    const response = http.request(method, url + path, body ? JSON.stringify(body) : null, {
      headers: headersOf(token),
      tags: { name: 'housekeeping' },
    });
    if (response.status >= 200 && response.status < 300) return response.json();
    if (!isToldToWait(response) || attempt === 10)
      throw new Error(`${method} ${url}${path}: ${response.error || response.body}`);
    sleep(Number(response.headers['Retry-After'] ?? 1));
  }
}

/** Gives a function that calls as the administrator. Only a person may make API keys. */
export function signIn() {
  const { GUARDIANX_ADMIN_EMAIL: email, GUARDIANX_ADMIN_PASSWORD: password } = __ENV;
  if (!email || !password)
    throw new Error('Set GUARDIANX_ADMIN_EMAIL and GUARDIANX_ADMIN_PASSWORD');
  const token = call(undefined, 'POST', '/api/auth/login', { email, password }).access_token;
  if (!token) throw new Error(`${email} needs a second factor. Use an administrator with none`);
  return (method, path, body) => call(token, method, path, body);
}
