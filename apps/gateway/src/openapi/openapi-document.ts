import { errorSchema, type RouteSpec } from '@guardianx/contracts';
import { z } from 'zod';

type Json = Record<string, unknown>;

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

function content(
  schema: z.ZodType,
  io: 'input' | 'output',
  types: readonly string[] = [schema instanceof z.ZodString ? 'text/plain' : 'application/json'],
): Json {
  const described = { schema: jsonSchema(schema, io) };
  return { content: Object.fromEntries(types.map((type) => [type, described])) };
}

const templateOf = (path: string) => path.replace(/:(\w+)/g, '{$1}').replace(/\*$/, '{rest}');

function parametersOf({ path, query }: RouteSpec): Json[] {
  const inPath = [...templateOf(path).matchAll(/{(\w+)}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function operationOf(operationId: string, route: RouteSpec): Json {
  return {
    operationId,
    summary: route.summary,
    tags: [route.upstream],
    ...(route.access === 'public' ? { security: [] } : { 'x-permission': route.access }),
    parameters: parametersOf(route),
    ...(route.body && { requestBody: { required: true, ...content(route.body, 'input') } }),
    ...(route.rawBody && {
      requestBody: {
        required: true,
        content: Object.fromEntries(route.rawBody.map((type) => [type, {}])),
      },
    }),
    responses: {
      [route.status ?? 200]: {
        description: 'Success',
        ...content(route.response, 'output', route.responseTypes),
      },
      default: route.protocol
        ? { description: `A failure, as ${route.protocol} reports it` }
        : { $ref: '#/components/responses/failure' },
    },
  };
}

/** Describes the same table that the services and the proxy are built from. */
export function openApiDocument(routes: Record<string, RouteSpec>): Json {
  const paths: Record<string, Json> = {};
  for (const [name, route] of Object.entries(routes)) {
    const operations = (paths[templateOf(route.path)] ??= {});
    operations[route.method.toLowerCase()] = operationOf(name, route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'GuardianX', version: '1' },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'An access token or an API key' },
      },
      responses: { failure: { description: 'Failure', ...content(errorSchema, 'output') } },
    },
  };
}
