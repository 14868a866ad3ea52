import { describeProblems, limits, type RouteSpec } from '@guardianx/contracts';
import {
  applyDecorators,
  BadRequestException,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  UnsupportedMediaTypeException,
  type ExecutionContext,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { RequestWithCaller } from '../access/caller';
import { readBytes, readJson } from './read-body';

const routeKey = Symbol('route');

/**
 * Binds a controller method to its entry in the route table: path, status, access and schemas.
 * `aliases` are entries that differ from it only in their paths.
 */
export function Route(route: RouteSpec, ...aliases: RouteSpec[]): MethodDecorator {
  return applyDecorators(
    RequestMapping({
      path: [route, ...aliases].map(({ path }) => path),
      method: RequestMethod[route.method],
    }),
    HttpCode(route.status ?? 200),
    SetMetadata(routeKey, route),
  );
}

export function routeOf(context: ExecutionContext): RouteSpec | undefined {
  return Reflect.getMetadata(routeKey, context.getHandler()) as RouteSpec | undefined;
}

export const bodyLimitOf = (route: RouteSpec | undefined): number =>
  route?.bodyBytes ?? limits.bodyBytes;

function validated(schema: z.ZodType | undefined, input: unknown): unknown {
  if (!schema) throw new Error('The route declares no schema for this input');
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new BadRequestException(describeProblems(parsed.error));
  return parsed.data;
}

/** The query string, checked by the route's schema. An empty value counts as left out. */
export const ValidQuery = createParamDecorator((_data: unknown, context: ExecutionContext) => {
  const { query } = context.switchToHttp().getRequest<{ query: Record<string, unknown> }>();
  // It would do no harm, but a filter that is ignored gives an answer that misleads.
  if (Object.keys(query).some((name) => /(^|[[.])\$/.test(name)))
    throw new BadRequestException('A query string takes no operators, such as [$ne]');
  const given = Object.entries(query).filter(([, value]) => value !== '');
  return validated(routeOf(context)?.query, Object.fromEntries(given));
});

/** The decompressed bytes of a route's `rawBody`. They are read only after the guards have passed. */
export const BodyBytes = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  readBytes(context.switchToHttp().getRequest<FastifyRequest>(), bodyLimitOf(routeOf(context))),
);

/** The JSON body, checked by the route's schema. It is read only after the guards have passed. */
export const ValidBody = createParamDecorator(async (_data: unknown, context: ExecutionContext) => {
  const request = context.switchToHttp().getRequest<RequestWithCaller>();
  const route = routeOf(context);
  // A form on another site can post anywhere, but never with this content type.
  if (
    route?.access === 'public' &&
    !/^application\/json\b/i.test(request.headers['content-type'] ?? '')
  ) {
    throw new UnsupportedMediaTypeException(
      'Send JSON, with the header Content-Type: application/json',
    );
  }
  request.validBody = validated(route?.body, await readJson(request, bodyLimitOf(route)));
  return request.validBody;
});
