/** As much of Kubernetes' objects as running the chart's pods takes. */

type Labels = Record<string, string>;

export interface Probe {
  httpGet: { path: string; port: string };
  periodSeconds: number;
  timeoutSeconds: number;
  failureThreshold?: number;
}

export interface Container {
  name: string;
  args: string[];
  envFrom: { configMapRef?: { name: string }; secretRef?: { name: string } }[];
  env: {
    name: string;
    value?: string;
    valueFrom?: { secretKeyRef: { name: string; key: string } };
  }[];
  ports?: { name: string; containerPort: number }[];
  startupProbe: Probe;
  readinessProbe: Probe;
  livenessProbe: Probe;
}

export interface PodTemplate {
  metadata: { labels: Labels };
  spec: { containers: [Container]; terminationGracePeriodSeconds?: number };
}

export interface ServicePort {
  port: number;
  targetPort: string | number;
  protocol?: 'TCP' | 'UDP';
}

interface Kinds {
  ConfigMap: { data: Labels };
  Secret: { data: Labels };
  Deployment: { spec: { replicas: number; template: PodTemplate } };
  Job: { spec: { template: PodTemplate } };
  Service: { spec: { selector: Labels; ports: ServicePort[] } };
}

export interface KubernetesObject {
  kind: string;
  metadata: { name: string };
}

export const ofKind = <K extends keyof Kinds>(objects: KubernetesObject[], kind: K) =>
  objects.filter((object) => object.kind === kind) as (KubernetesObject & Kinds[K])[];

export const selects = (selector: Labels, labels: Labels): boolean =>
  Object.entries(selector).every(([name, value]) => labels[name] === value);

/** A container's variables, as the kubelet gathers them. A reference to nothing throws. */
export function environmentOf({ envFrom, env }: Container, objects: KubernetesObject[]): Labels {
  const dataOf = (kind: 'ConfigMap' | 'Secret', name = ''): Labels => {
    const found = ofKind(objects, kind).find(({ metadata }) => metadata.name === name);
    if (!found) throw new Error(`There is no ${kind} ${name}`);
    const decode = (text: string) =>
      kind === 'Secret' ? Buffer.from(text, 'base64').toString() : text;
    return Object.fromEntries(Object.entries(found.data).map(([key, it]) => [key, decode(it)]));
  };

  const variables: Labels = {};
  for (const { configMapRef, secretRef } of envFrom) {
    const kind = secretRef ? 'Secret' : 'ConfigMap';
    Object.assign(variables, dataOf(kind, (secretRef ?? configMapRef)?.name));
  }
  for (const { name, value, valueFrom } of env) {
    const reference = valueFrom?.secretKeyRef;
    const text = reference ? dataOf('Secret', reference.name)[reference.key] : value;
    if (text === undefined) throw new Error(`${name} has no value`);
    variables[name] = text;
  }
  return variables;
}
