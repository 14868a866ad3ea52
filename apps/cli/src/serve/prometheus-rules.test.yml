# For `promtool test rules`. Each case has series that must alert, and series that must not.
rule_files: [../../../../helm/guardianx/files/prometheus-rules.yml]
tests:
  - name: a process of ours is down, and somebody else's
    interval: 1m
    input_series:
      - { series: 'up{job="a", instance="ours"}', values: 1 0x20 }
      - { series: 'up{job="a", instance="theirs"}', values: 1 0x20 }
      - series: guardianx_dependency_up{job="a", instance="ours", dependency="kafka"}
        values: 1 stale
    promql_expr_test:
      - expr: &firing count without (alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 4m
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="GuardianXProcessDown", job="a", instance="ours"}', value: 1 }

  - name: every gateway of one installation has gone
    interval: 1m
    input_series:
      - { series: 'guardianx_dependency_up{namespace="a", dependency="auth"}', values: 1 stale }
      - { series: 'guardianx_dependency_up{namespace="b", dependency="auth"}', values: 1x20 }
      - { series: 'guardianx_consumer_lag_records{namespace="b", stage="store"}', values: 0x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{ labels: '{alertname="GuardianXLagUnknown", namespace="a"}', value: 1 }]

  - name: outages that last, and blips
    interval: 1m
    input_series:
      - { series: 'guardianx_dependency_up{dependency="mongodb"}', values: 0x10 }
      - { series: 'guardianx_dependency_up{dependency="kafka"}', values: 1x8 0 0 }
      - { series: 'guardianx_stage_running{stage="store"}', values: 0x10 }
      - { series: 'guardianx_stage_running{stage="match"}', values: 1x8 0 0 }
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="GuardianXDependencyDown", dependency="mongodb"}', value: 1 }
          - { labels: '{alertname="GuardianXStageStopped", stage="store"}', value: 1 }

  - name: a backlog that grows, one that is stuck, one that shrinks and a small one
    interval: 1m
    input_series:
      - { series: 'guardianx_consumer_lag_records{stage="store"}', values: 2000+100x20 }
      - { series: 'guardianx_consumer_lag_records{stage="audit"}', values: 2000x20 }
      - { series: 'guardianx_consumer_lag_records{stage="match"}', values: 9000-100x20 }
      - { series: 'guardianx_consumer_lag_records{stage="measure"}', values: 1+1x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="GuardianXStageBehind", stage="store"}', value: 1 }
          - { labels: '{alertname="GuardianXStageBehind", stage="audit"}', value: 1 }

  - name: slow alerts, and quick storing
    interval: 1m
    input_series:
      - { series: 'guardianx_latency_seconds_bucket{until="alert", le="30"}', values: 0+5x30 }
      - { series: 'guardianx_latency_seconds_bucket{until="alert", le="60"}', values: 0+9x30 }
      - { series: 'guardianx_latency_seconds_bucket{until="alert", le="+Inf"}', values: 0+9x30 }
      - { series: 'guardianx_latency_seconds_bucket{until="stored", le="30"}', values: 0+9x30 }
      - { series: 'guardianx_latency_seconds_bucket{until="stored", le="+Inf"}', values: 0+9x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="GuardianXSlowPipeline", until="alert"}', value: 1 }]

  - name: silence in one installation, a degraded rule in another, and no log since a restart
    interval: 1m
    input_series:
      - { series: 'guardianx_stage_running{namespace="a", stage="normalise"}', values: 1x40 }
      - { series: 'guardianx_stage_running{namespace="b", stage="normalise"}', values: 1x40 }
      - { series: 'guardianx_stage_running{namespace="c", stage="normalise"}', values: 1x40 }
      - { series: 'guardianx_events_total{namespace="c", stage="normalise"}', values: 1 2 stale }
      - { series: 'guardianx_events_total{namespace="a", stage="normalise"}', values: 7x40 }
      - { series: 'guardianx_events_total{namespace="b", stage="normalise"}', values: 0+1x40 }
      - { series: 'guardianx_degraded_rules{namespace="a"}', values: 0x40 }
      - { series: 'guardianx_degraded_rules{namespace="b"}', values: 2x40 }
    promql_expr_test:
      - expr: *firing
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="GuardianXNoEvents", namespace="a"}', value: 1 }
          - { labels: '{alertname="GuardianXNoEvents", namespace="c"}', value: 1 }
          - { labels: '{alertname="GuardianXRulesDegraded", namespace="b"}', value: 1 }

  - name: a first drop, a further one, an old one and an intended one
    interval: 1m
    input_series:
      - series: guardianx_dropped_total{stage="store", reason="dead-letter"}
        values: _x25 1x5
      - { series: 'guardianx_dropped_total{stage="syslog", reason="full"}', values: 1x25 2x5 }
      - { series: 'guardianx_dropped_total{stage="audit", reason="unsealed"}', values: 1x30 }
      - { series: 'guardianx_dropped_total{stage="normalise", reason="repeat"}', values: 0+9x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples:
          - labels: '{alertname="GuardianXDataDropped", stage="store", reason="dead-letter"}'
            value: 1
          - labels: '{alertname="GuardianXDataDropped", stage="syslog", reason="full"}'
            value: 1

  - name: failing requests, and failing probes
    interval: 1m
    input_series:
      - series: guardianx_http_requests_total{component="auth", route="/a", status="200"}
        values: 0+90x20
      - series: guardianx_http_requests_total{component="auth", route="/a", status="500"}
        values: 0+10x20
      - series: guardianx_http_requests_total{component="audit", route="/api/health/ready", status="503"}
        values: 0+10x20
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="GuardianXRequestsFailing", component="auth"}', value: 1 }

  - name: the heap of a 1 GiB pod with its old generation nine tenths full, and somebody else's
    interval: 1m
    input_series:
      - { series: 'nodejs_heap_size_used_bytes{instance="ours"}', values: 553x20 }
      - { series: 'nodejs_heap_size_limit_bytes{instance="ours"}', values: 806x20 }
      - { series: 'guardianx_dependency_up{instance="ours", dependency="kafka"}', values: 1x20 }
      - { series: 'nodejs_heap_size_used_bytes{instance="theirs"}', values: 9x20 }
      - { series: 'nodejs_heap_size_limit_bytes{instance="theirs"}', values: 10x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="GuardianXHeapNearLimit", instance="ours"}', value: 1 }]
