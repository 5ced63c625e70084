"""The service's RPCs in this process, so that the page's other tabs speak for the working copy."""

from functools import cached_property
from typing import Any

from phrasemill import rpc
from phrasemill.editing.workbench import Workbench
from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.handler import Handler, HandlerOptions, load_handler
from phrasemill_handlers.outcomes import fill_from_json, to_json


class Rpcs:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench

    def answer(self, method: rpc.Method, content: object) -> dict[str, Any]:
        fill_from_json(request := method.request(), content)
        if method is rpc.LIST_MODELS:
            return to_json(self._listing())
        is_generator = method.kind == "generator"
        answers = self._workbench.copy.current.answers if is_generator else self._compressor.handle
        if method.item:
            results = [
                to_json(each) if isinstance(each, PhrasemillError) else {"response": to_json(each)}
                for each in answers(list(request.requests))
            ]
            return {"results": results}
        (outcome,) = answers([request])
        if isinstance(outcome, PhrasemillError):
            raise outcome
        return to_json(outcome)

    @cached_property
    def _compressor(self) -> Handler:
        return load_handler(bundled_compressor(), HandlerOptions())

    def _listing(self) -> pb.ListModelsResponse:
        listing = pb.ListModelsResponse()
        if version := self._workbench.version:
            name = self._workbench.bundle.resolve().name
            listing.models.add(name=name, is_default=True).MergeFrom(version.model)
        kind = pb.Model.KIND_COMPRESSOR
        listing.models.add(name=bundled_compressor().name, is_default=True, kind=kind)
        return listing
