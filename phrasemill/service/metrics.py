"""The Prometheus series. They are all kept in the front, so they hold for any engine.

Labels take only method names, status names and the store's model names: never a caller's text.
"""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

from phrasemill import rpc
from phrasemill.service import log
from phrasemill.service.settings import Settings
from phrasemill.store import Store
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.outcomes import ERROR_CLASSES

# The model label of a call that named no model of the store, or several.
NO_MODEL = "none"
STATUSES = ("OK", "CANCELLED", *(kind.status for kind in ERROR_CLASSES.values()))

SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
BATCH_SIZES = (1, 2, 4, 8, 16, 32, 64, 128, 256)
RATIOS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
OMISSION_REASONS = {
    number: name.removeprefix("REASON_").lower() for name, number in pb.Omission.Reason.items()
}


class Metrics:
    """Labelled series are dictionaries made up front: each starts at zero and is cheap to reach."""

    def __init__(self, store: Store, settings: Settings) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.registry.register(log.DROPPED_LINES)
        calls = [
            (method.name, model)
            for method in rpc.METHODS
            for model in (*store.names(method.kind), NO_MODEL)
        ]
        batches = {method.name for method in rpc.METHODS if method.item}
        self.requests = self._family(
            Counter,
            "requests_total",
            "Calls, over gRPC and HTTP.",
            ("method", "model", "status"),
            [(*call, status) for call in calls for status in STATUSES],
        )
        self.batch_items = self._family(
            Counter,
            "batch_items_total",
            "Items of answered batch calls.",
            ("method", "model", "status"),
            [key for key in self.requests if key[0] in batches],
        )
        self.request_seconds = self._family(
            Histogram,
            "request_duration_seconds",
            "Time from a call's arrival to its reply, refusals for a full queue left out.",
            ("method", "model"),
            calls,
            buckets=SECONDS,
        )
        self.queue_seconds = self._per_model(
            "queue_duration_seconds", "Time an item waited for a worker.", store.models, SECONDS
        )
        self.inference_seconds = self._per_model(
            "inference_duration_seconds", "Time a worker spent on a batch.", store.models, SECONDS
        )
        self.batch_size = self._per_model(
            "batch_size", "Items given to a worker at once.", store.models, BATCH_SIZES
        )
        self.compression_ratio = self._per_model(
            "compression_ratio", "Words out over words in.", store.names("compressor"), RATIOS
        )
        self.compression_confidence = self._per_model(
            "compression_confidence", "Each text's confidence.", store.names("compressor"), RATIOS
        )
        self.omitted_records = self._family(
            Counter,
            "omitted_records_total",
            "Records that a generated text left out.",
            ("model", "reason"),
            product(store.names("generator"), OMISSION_REASONS.values()),
        )
        self.queue_depth = self._gauge("queue_depth", "Items waiting for a worker.")
        self._gauge("queue_capacity", "Items that may wait.").set(settings.queue_size)
        self.workers = self._gauge("workers", "Worker processes that can answer.")
        self.ready = self._gauge("ready", "1 while /readyz answers 200.")
        self.worker_restarts = Counter(
            "phrasemill_worker_restarts_total",
            "Worker processes, and TorchServe itself, lost and started again.",
            registry=self.registry,
        )
        self._reloads = self._family(
            Counter,
            "reloads_total",
            "Changes to a model's files that were taken up or refused.",
            ("model", "result"),
            product(store.models, ("ok", "refused")),
        )
        self._outdated = self._family(
            Gauge,
            "model_outdated",
            "1 while a model's files are refused, and an earlier version is served.",
            ("model",),
            product(store.models),
        )
        self._store = store
        self._serving = (settings.engine, settings.runtime, settings.device)
        self._model_info = Gauge(
            "phrasemill_model_info",
            "1 for each model that is served.",
            ("model", "kind", "version", "engine", "runtime", "device"),
            registry=self.registry,
        )
        self.show_versions({name: model.manifest.version for name, model in store.models.items()})

    def show_versions(self, versions: Mapping[str, str]) -> None:
        """A loaded model's version also covers an editor's file, which its manifest's does not."""
        self._model_info.clear()
        for name, version in versions.items():
            kind = self._store.models[name].manifest.kind
            self._model_info.labels(name, kind, version, *self._serving).set(1)

    def count_reload(self, model: str, is_refused: bool) -> None:
        self._reloads[model, "refused" if is_refused else "ok"].inc()
        self._outdated[(model,)].set(is_refused)

    def _family(
        self,
        kind: Any,
        name: str,
        meaning: str,
        labels: tuple[str, ...],
        keys: Iterable[tuple[str, ...]],
        **options: object,
    ) -> dict[tuple[str, ...], Any]:
        family = kind(f"phrasemill_{name}", meaning, labels, registry=self.registry, **options)
        return {key: family.labels(*key) for key in keys}

    def _per_model(
        self, name: str, meaning: str, models: Iterable[str], buckets: tuple[float, ...]
    ) -> dict[str, Histogram]:
        family = Histogram(
            f"phrasemill_{name}", meaning, ("model",), registry=self.registry, buckets=buckets
        )
        return {model: family.labels(model) for model in models}

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"phrasemill_{name}", meaning, registry=self.registry)
