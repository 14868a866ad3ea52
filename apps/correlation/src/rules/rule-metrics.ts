import { Metrics } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { RuleActivity } from './rule-activity';

@Injectable()
export class RuleMetrics {
  constructor(activity: RuleActivity, metrics: Metrics) {
    metrics.gauge(
      'guardianx_degraded_rules',
      'Rules that have dropped state at a cap',
      [],
      async () => [[{}, await activity.countDegraded()]],
    );
  }
}
