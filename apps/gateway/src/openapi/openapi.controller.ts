import { routes, type Reply } from '@guardianx/contracts';
import { Route } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { openApiDocument } from './openapi-document';

@Controller()
export class OpenApiController {
  private readonly document = openApiDocument(routes);

  @Route(routes.getOpenApi)
  get(): Reply<typeof routes.getOpenApi> {
    return this.document;
  }
}
