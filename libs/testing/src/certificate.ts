import { execFileSync } from 'node:child_process';

/** A self-signed certificate for this machine's loopback, and its key, in PEM. */
export function makeCertificate(): { certificate: string; privateKey: string } {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout -';
  const names = ['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  const pem = execFileSync('openssl', [...request.split(' '), ...names], {
    stdio: 'pipe',
  }).toString();
  const cut = pem.indexOf('-----BEGIN CERTIFICATE-----');
  return { privateKey: pem.slice(0, cut), certificate: pem.slice(cut) };
}
