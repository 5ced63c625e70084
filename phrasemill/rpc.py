"""The RPCs of the service, as the clients and both fronts see them."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Any

from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import Kind

SERVICE = "phrasemill.v1.PhrasemillService"
# The health name that clients watch. Unlike readiness, it stays on while a worker is replaced.
ACCEPTING = "phrasemill.accepting"
# The reason of a batch item whose reply did not fit in the message. Sent again, it succeeds.
REPLY_FULL = "BATCH_REPLY_FULL"
# Clients ping a silent connection this often, and the server allows twice as many pings.
PING_SECONDS = 10


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    # Message classes.
    request: Any
    response: Any
    # The kind of model that answers it.
    kind: Kind | None
    # For a batch, the method of each item.
    item: "Method | None" = None

    @property
    def path(self) -> str:
        return f"/{SERVICE}/{self.name}"

    @property
    def route(self) -> str:
        return "/v1/" + re.sub(r"(?<=.)(?=[A-Z])", "-", self.name).lower()


GENERATE = Method("Generate", pb.GenerateRequest, pb.GenerateResponse, "generator")
COMPRESS = Method("Compress", pb.CompressRequest, pb.CompressResponse, "compressor")
BATCH_GENERATE = Method(
    "BatchGenerate", pb.BatchGenerateRequest, pb.BatchGenerateResponse, "generator", GENERATE
)
BATCH_COMPRESS = Method(
    "BatchCompress", pb.BatchCompressRequest, pb.BatchCompressResponse, "compressor", COMPRESS
)
LIST_TEMPLATES = Method(
    "ListTemplates", pb.ListTemplatesRequest, pb.ListTemplatesResponse, "generator"
)
SEGMENT = Method("Segment", pb.SegmentRequest, pb.SegmentResponse, "generator")
LIST_MODELS = Method("ListModels", pb.ListModelsRequest, pb.ListModelsResponse, None)

METHODS = (GENERATE, COMPRESS, BATCH_GENERATE, BATCH_COMPRESS, LIST_TEMPLATES, SEGMENT, LIST_MODELS)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"
