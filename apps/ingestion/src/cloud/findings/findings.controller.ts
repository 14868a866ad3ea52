import { routes, type Query } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { FindingsService } from './findings.service';

@Controller()
export class FindingsController {
  constructor(private readonly findings: FindingsService) {}

  @Route(routes.listCloudFindings)
  list(@ValidQuery() query: Query<typeof routes.listCloudFindings>) {
    return this.findings.list(query);
  }

  @Route(routes.summariseCloudFindings)
  summarise(@ValidQuery() query: Query<typeof routes.summariseCloudFindings>) {
    return this.findings.summarise(query);
  }
}
