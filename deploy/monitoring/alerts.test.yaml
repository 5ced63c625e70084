# promtool test rules alerts.test.yaml
# In each test, job "bad" has to alert and job "good" must not.
rule_files: [alerts.yaml]
tests:
  - name: no replica is ready, or none is left
    interval: 1m
    input_series:
      - {series: 'phrasemill_ready{job="good",instance="a"}', values: 1x30}
      - {series: 'phrasemill_ready{job="good",instance="b"}', values: 0x30}
      - {series: 'phrasemill_ready{job="bad",instance="c"}', values: 1x4 0x5 stale}
    alert_rule_test:
      - {alertname: PhrasemillDown, eval_time: 6m}
      - alertname: PhrasemillDown
        eval_time: 8m
        exp_alerts: &down
          - exp_labels: {job: bad, severity: critical}
            exp_annotations: {summary: bad has no ready replica}
      - {alertname: PhrasemillDown, eval_time: 30m, exp_alerts: *down}

  - name: faults of the service count, and mistakes of a caller do not
    interval: 1m
    input_series:
      - {series: 'phrasemill_requests_total{job="good",status="OK"}', values: 0+50x20}
      - {series: 'phrasemill_requests_total{job="good",status="INTERNAL"}', values: 0x20}
      - {series: 'phrasemill_requests_total{job="good",status="INVALID_ARGUMENT"}', values: 0+50x20}
      - {series: 'phrasemill_requests_total{job="bad",status="OK"}', values: 0+95x20}
      - {series: 'phrasemill_requests_total{job="bad",status="UNAVAILABLE"}', values: 0+5x20}
      - {series: 'phrasemill_batch_items_total{job="good",status="NOT_FOUND"}', values: 0+50x20}
      - {series: 'phrasemill_batch_items_total{job="good",status="INTERNAL"}', values: 0x20}
      - {series: 'phrasemill_batch_items_total{job="bad",status="OK"}', values: 0+90x20}
      - {series: 'phrasemill_batch_items_total{job="bad",status="INTERNAL"}', values: 0+10x20}
    alert_rule_test:
      - alertname: PhrasemillErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bad, severity: critical}
            exp_annotations: {summary: bad fails 5% of its calls}
      - alertname: PhrasemillBatchItemErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bad, severity: critical}
            exp_annotations: {summary: bad fails 10% of its batch items}

  - name: single calls are slow, and a batch may be
    interval: 1m
    input_series:
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="Generate",le="0.1"}', values: 0+999x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="Generate",le="1.0"}', values: 0+1000x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="Generate",le="+Inf"}', values: 0+1000x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="BatchGenerate",le="0.1"}', values: 0x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="BatchGenerate",le="1.0"}', values: 0+10x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="good",method="BatchGenerate",le="+Inf"}', values: 0+10x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="bad",method="Compress",le="0.1"}', values: 0+970x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="bad",method="Compress",le="1.0"}', values: 0+1000x20}
      - {series: 'phrasemill_request_duration_seconds_bucket{job="bad",method="Compress",le="+Inf"}', values: 0+1000x20}
    alert_rule_test:
      - {alertname: PhrasemillSlow, eval_time: 5m}
      - alertname: PhrasemillSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bad, method: Compress, severity: warning}
            exp_annotations: {summary: Compress on bad has a p99 above 100 ms}

  - name: saturation that lasts, and not a single burst
    interval: 1m
    input_series:
      - {series: 'phrasemill_requests_total{job="good",status="OK"}', values: 0+1000x20}
      - {series: 'phrasemill_requests_total{job="good",status="RESOURCE_EXHAUSTED"}', values: 0x11 500x8}
      - {series: 'phrasemill_requests_total{job="bad",status="OK"}', values: 0+80x20}
      - {series: 'phrasemill_requests_total{job="bad",status="RESOURCE_EXHAUSTED"}', values: 0+20x20}
      - {series: 'phrasemill_queue_depth{job="good",instance="a"}', values: 0x11 512 0x8}
      - {series: 'phrasemill_queue_capacity{job="good",instance="a"}', values: 512x20}
      - {series: 'phrasemill_queue_depth{job="bad",instance="b"}', values: 384x20}
      - {series: 'phrasemill_queue_capacity{job="bad",instance="b"}', values: 512x20}
    alert_rule_test:
      - alertname: PhrasemillRefusingCalls
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bad, severity: critical}
            exp_annotations: {summary: "bad refuses 20% of its calls: add replicas"}
      - alertname: PhrasemillQueueFilling
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bad, instance: b, severity: warning}
            exp_annotations: {summary: The queue of b is 75% full}

  - name: three lost workers, and not one
    interval: 1m
    input_series:
      - {series: 'phrasemill_worker_restarts_total{job="good",instance="a"}', values: 0x10 1x9}
      - {series: 'phrasemill_worker_restarts_total{job="bad",instance="b"}', values: 0x10 1 2 3x7}
    alert_rule_test:
      - alertname: PhrasemillWorkersRestarting
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: bad, instance: b, severity: warning}
            exp_annotations: {summary: "b keeps losing workers: read its log"}

  - name: a server killed for memory, and neither a rollout nor another program's restart
    interval: 1m
    input_series:
      - {series: 'phrasemill_ready{job="good",instance="old"}', values: 1x10 stale}
      - {series: 'process_start_time_seconds{job="good",instance="old"}', values: 5x10 stale}
      - {series: 'phrasemill_ready{job="good",instance="new"}', values: _x10 1x20}
      - {series: 'process_start_time_seconds{job="good",instance="new"}', values: _x10 600x20}
      - {series: 'process_start_time_seconds{job="other",instance="c"}', values: 5x10 660x19}
      - {series: 'phrasemill_ready{job="bad",instance="b"}', values: 1x9 stale 1x19}
      - {series: 'process_start_time_seconds{job="bad",instance="b"}', values: 5x9 stale 660x19}
      - {series: 'phrasemill_worker_restarts_total{job="bad",instance="b"}', values: 0x9 stale 0x19}
    alert_rule_test:
      - {alertname: PhrasemillWorkersRestarting, eval_time: 12m}
      - alertname: PhrasemillServerRestarted
        eval_time: 12m
        exp_alerts:
          - exp_labels: {job: bad, instance: b, severity: warning}
            exp_annotations: {summary: "b was restarted: check its memory limit"}
      - {alertname: PhrasemillServerRestarted, eval_time: 28m}

  - name: a refused file that stays, and not one that is soon mended
    interval: 1m
    input_series:
      - {series: 'phrasemill_model_outdated{job="good",instance="a",model="shop"}', values: 0x7 1x2 0x9}
      - {series: 'phrasemill_model_outdated{job="bad",instance="b",model="shop"}', values: 0x2 1x17}
    alert_rule_test:
      - alertname: PhrasemillModelOutdated
        eval_time: 10m
        exp_alerts:
          - exp_labels: {job: bad, instance: b, model: shop, severity: warning}
            exp_annotations: {summary: "b refuses the new files of shop: read its log"}

  - name: unknown records, and not those that a pinned template leaves out
    interval: 1m
    input_series:
      - {series: 'phrasemill_batch_size_sum{job="good",model="shop"}', values: 0+100x40}
      - {series: 'phrasemill_omitted_records_total{job="good",model="shop",reason="unknown_type"}', values: 0+1x40}
      - {series: 'phrasemill_omitted_records_total{job="good",model="shop",reason="not_in_template"}', values: 0+200x40}
      - {series: 'phrasemill_batch_size_sum{job="bad",model="shop"}', values: 0+100x40}
      - {series: 'phrasemill_omitted_records_total{job="bad",model="shop",reason="unknown_value"}', values: 0+200x40}
    alert_rule_test:
      - alertname: PhrasemillOmittingRecords
        eval_time: 35m
        exp_alerts:
          - exp_labels: {job: bad, model: shop, severity: warning}
            exp_annotations: {summary: "shop omits 2 unknown records a text: retrain it"}
