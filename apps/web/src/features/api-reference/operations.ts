export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  format?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Payload {
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation {
  id: string;
  method: string;
  path: string;
  summary: string;
  tags: string[];
  'x-permission'?: string;
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

/** The operations of our own OpenAPI document, in the order of their paths. */
export function operationsOf(document: Record<string, unknown>): Operation[] {
  const paths = document.paths as Record<string, Record<string, Operation>>;
  return Object.entries(paths)
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([name, operation]) => {
        const method = name.toUpperCase();
        return { ...operation, id: `${method} ${path}`, method, path };
      }),
    );
}

/** A schema in outline, much as TypeScript would write it. */
export function outline(schema: Schema, indent = ''): string {
  const { type = 'any', properties, required = [], items, format } = schema;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map((choice) => outline(choice, indent)).join(' | ');
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (items) return `[${outline(items, indent)}]`;
  if (!properties) return format ?? [type].flat().join(' | ');

  const inner = `${indent}  `;
  const lines = Object.entries(properties).map(([name, it]) => {
    const note = it.description ? `${inner}// ${it.description}\n` : '';
    const fallback = 'default' in it ? ` = ${JSON.stringify(it.default)}` : '';
    const mark = required.includes(name) ? '' : '?';
    return `${note}${inner}${name}${mark}: ${outline(it, inner)}${fallback}\n`;
  });
  return `{\n${lines.join('')}${indent}}`;
}
