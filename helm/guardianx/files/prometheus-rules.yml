# docs/monitoring.md says what to do about each of these.
groups:
  - name: guardianx
    rules:
      - alert: GuardianXProcessDown
        expr: up == 0 and on (job, instance) last_over_time(guardianx_dependency_up{dependency="kafka"}[1d])
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer its scrapes'

      - alert: GuardianXLagUnknown
        expr: |
          group by (namespace) (last_over_time(guardianx_dependency_up{dependency="auth"}[1d]))
          unless on (namespace) guardianx_consumer_lag_records
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No gateway reports on the pipeline

      - alert: GuardianXDependencyDown
        expr: min by (namespace, dependency) (guardianx_dependency_up) == 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.dependency }} cannot be reached'

      - alert: GuardianXStageStopped
        expr: max by (namespace, stage) (guardianx_stage_running) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No replica runs {{ $labels.stage }}'

      - alert: GuardianXStageBehind
        expr: |
          max by (namespace, stage) (guardianx_consumer_lag_records) > 1000
          and max by (namespace, stage) (deriv(guardianx_consumer_lag_records[10m])) >= 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.stage }} is behind, and is not catching up'

      - alert: GuardianXSlowPipeline
        expr: |
          histogram_quantile(0.99,
            sum by (namespace, until, le) (rate(guardianx_latency_seconds_bucket[10m]))
          ) > 30
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Intake to {{ $labels.until }} takes over 30 s'

      # A replica that has had no log since its start has no counter, so there is no rate to be zero.
      - alert: GuardianXNoEvents
        expr: |
          group by (namespace) (guardianx_stage_running{stage="normalise"})
          unless sum by (namespace) (rate(guardianx_events_total{stage="normalise"}[15m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No log has come for half an hour

      # A counter appears with its first drop, which `increase` alone would miss.
      - alert: GuardianXDataDropped
        expr: |
          sum by (namespace, stage, reason) (
            increase(guardianx_dropped_total{reason=~"dead-letter|full|connection|shutdown|unsealed"}[15m]) > 0
            or (
              guardianx_dropped_total{reason=~"dead-letter|full|connection|shutdown|unsealed"}
              unless last_over_time(guardianx_dropped_total[1h] offset 15m)
            )
          )
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.stage }} has dropped data ({{ $labels.reason }})'

      - alert: GuardianXRulesDegraded
        expr: max by (namespace) (guardianx_degraded_rules) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Rules are at their cap of state, and may miss alerts

      - alert: GuardianXRequestsFailing
        expr: |
          sum by (namespace, component) (rate(guardianx_http_requests_total{status=~"5..", route!~"/api/health/.*"}[5m]))
          / sum by (namespace, component) (rate(guardianx_http_requests_total{route!~"/api/health/.*"}[5m]))
          > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.component }} fails over 5% of its requests'

      # The limit counts the young generation, which stays nearly empty. A 1 GiB pod dies at 76%.
      - alert: GuardianXHeapNearLimit
        expr: |
          nodejs_heap_size_used_bytes / nodejs_heap_size_limit_bytes > 0.65
          and on (job, instance) guardianx_dependency_up{dependency="kafka"}
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is close to running out of heap'
