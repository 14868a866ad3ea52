const cluster = { cluster_name: 'guardianx', cluster_uuid: 'guardianx' };
const license = { uid: 'guardianx', type: 'basic', mode: 'basic', status: 'active' };

/** Templates, policies and pipelines mean nothing here, so a shipper is told that they are in place. */
export const isSetUpStep = (path: string): boolean =>
  /^_(ilm|index_template|component_template|template|ingest|data_stream|alias)(\/|$)/.test(path);

/** The answer to what a shipper asks before it sends, or undefined for anything else. */
export function handshakeAnswer(path: string, version: string): object | undefined {
  switch (path.replace(/\/$/, '')) {
    case '':
      return {
        name: 'guardianx',
        ...cluster,
        version: { number: version, build_flavor: 'default' },
        // Older clients recognise the server by these words.
        tagline: 'You Know, for Search',
      };
    case '_cluster/health':
    case '_cat/health':
      return { ...cluster, status: 'green' };
    case '_license':
      return { license };
    case '_xpack':
      return { license, features: { ilm: { available: false, enabled: false } } };
    default:
      if (path.startsWith('_nodes')) return { ...cluster, nodes: {} };
      return isSetUpStep(path) ? {} : undefined;
  }
}
