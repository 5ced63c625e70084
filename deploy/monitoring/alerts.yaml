# Grouped by job and namespace, so one copy of these rules watches every release.
groups:
  - name: phrasemill
    rules:
      - alert: PhrasemillDown
        # The first half still finds a release whose replicas can no longer be scraped.
        expr: |
          count by (job, namespace) (last_over_time(phrasemill_ready[6h]))
            unless sum by (job, namespace) (phrasemill_ready) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has no ready replica"

      - alert: PhrasemillErrors
        # A caller's own mistake, such as INVALID_ARGUMENT, is no fault of the service.
        expr: |
          sum by (job, namespace) (
            rate(phrasemill_requests_total{status=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m])
          ) / sum by (job, namespace) (rate(phrasemill_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} fails {{ $value | humanizePercentage }} of its calls"

      - alert: PhrasemillBatchItemErrors
        # A batch call is OK even when its items fail.
        expr: |
          sum by (job, namespace) (
            rate(phrasemill_batch_items_total{status=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m])
          ) / sum by (job, namespace) (rate(phrasemill_batch_items_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} fails {{ $value | humanizePercentage }} of its batch items"

      - alert: PhrasemillSlow
        expr: |
          histogram_quantile(0.99, sum by (job, namespace, method, le) (
            rate(phrasemill_request_duration_seconds_bucket{method=~"Generate|Compress"}[5m])
          )) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.method }} on {{ $labels.job }} has a p99 above 100 ms"

      - alert: PhrasemillRefusingCalls
        expr: |
          sum by (job, namespace) (rate(phrasemill_requests_total{status="RESOURCE_EXHAUSTED"}[5m]))
            / sum by (job, namespace) (rate(phrasemill_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} refuses {{ $value | humanizePercentage }} of its calls: add replicas"

      - alert: PhrasemillQueueFilling
        expr: avg_over_time(phrasemill_queue_depth[5m]) / phrasemill_queue_capacity > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The queue of {{ $labels.instance }} is {{ $value | humanizePercentage }} full"

      - alert: PhrasemillWorkersRestarting
        expr: increase(phrasemill_worker_restarts_total[15m]) > 2.5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing workers: read its log"

      - alert: PhrasemillServerRestarted
        # Out of memory, Kubernetes kills every process of a container, so no lost worker is
        # counted. The server comes back at the same address, while a rollout gives it a new one.
        expr: changes(process_start_time_seconds[15m]) > 0 and last_over_time(phrasemill_ready[15m])
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} was restarted: check its memory limit"

      - alert: PhrasemillModelOutdated
        # The replica serves its last good model, but would not start again on these files.
        expr: phrasemill_model_outdated == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refuses the new files of {{ $labels.model }}: read its log"

      - alert: PhrasemillOmittingRecords
        # A pinned template or content selection omits on purpose. These two mean that the
        # callers' data has moved away from the model's.
        expr: |
          sum by (job, namespace, model) (
            rate(phrasemill_omitted_records_total{reason=~"unknown_type|unknown_value"}[15m])
          ) / sum by (job, namespace, model) (
            rate(phrasemill_batch_size_sum[15m])
          ) > 0.05
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.model }} omits {{ $value | humanize }} unknown records a text: retrain it"
