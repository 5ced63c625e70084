# Required: an image that you built from deploy/docker/ and pushed, with its tag.
image: ""
imagePullSecrets: []

# With autoscaling, the fewest replicas.
replicas: 2
autoscaling:
  enabled: true
  maxReplicas: 10
  cpuPercent: 60

# The server starts one worker for each core of the CPU limit.
resources:
  requests: {cpu: "2", memory: 1Gi}
  limits: {cpu: "2", memory: 1Gi}

# Flags of `phrasemill serve`, without their dashes. The chart sets ports, paths and secrets.
settings:
  host: 0.0.0.0
  # Seconds. A client looks the replicas up again, and so finds new ones, when a connection ends.
  max-connection-age: 30
  drain-timeout: 20

# More variables for the server, each with a name and a value or valueFrom.
env: []

# A stopping pod serves this much longer. Keep it above the time that your DNS caches an answer.
preStopSeconds: 35

models:
  # Any volume source that holds a model store. Empty serves the bundled models.
  volume: {}

tls:
  # A Secret with tls.crt, tls.key and ca.crt.
  secretName: ""
  # Asks each client for a certificate that ca.crt signed.
  mutual: false

apiKeys:
  # A Secret whose `keys` lists the accepted keys, and whose `loadtest-key` is one of them.
  secretName: ""

networkPolicy:
  enabled: true
  # Who may call the API. The default is every pod of the release's namespace.
  clients:
    - podSelector: {}
  # Who may reach the admin port.
  scrapers:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring

serviceMonitor:
  # Needs the Prometheus Operator.
  enabled: false
  labels: {}

nodeSelector: {}
tolerations: []
runtimeClassName: ""

# The Job that `helm test` runs.
loadtest:
  args: [--rate=50, --rate=100, --rate=200, --duration=30, --max-p99-ms=100]
  # The Job's working folder: it gets report.json and latency.png, and may hold your input files.
  volume: {}
  # The client certificate for mutual TLS. Empty uses the server's.
  tlsSecretName: ""
