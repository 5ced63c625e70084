"""The entry point that TorchServe loads from a .mar archive."""

import json
import logging
from pathlib import Path
from typing import Any

from phrasemill_core.errors import PhrasemillError
from phrasemill_core.limits import Request, check_limits
from phrasemill_handlers.frames import answer_frame, handle_apart, load_failure, pack_answers
from phrasemill_handlers.handler import Handler, HandlerOptions, load_handler
from phrasemill_handlers.outcomes import HTTP_STATUSES, fill_from_json, parse_json, to_json

# Where an archive keeps its bundle, and the input in which Phrasemill's own front sends a frame.
BUNDLE_FOLDER = "bundle"
FRAME_INPUT = "frame"


class EntryPoint:
    """Answers a GenerateRequest or a CompressRequest in JSON, or a frame from our own front."""

    _handler: Handler
    _failure: PhrasemillError | None = None

    def initialize(self, context: Any) -> None:
        config = context.model_yaml_config["handler"]
        self._behind_front = config["behind_front"]
        try:
            folder = Path(context.system_properties["model_dir"]) / BUNDLE_FOLDER
            self._handler = load_handler(folder, HandlerOptions(**config["options"]))
        except Exception as fault:
            if not self._behind_front:
                raise
            # TorchServe would retry in silence. The front's first probe gets the cause instead.
            self._failure = load_failure(fault)
            return
        sample = self._handler.sample_request()
        self._request_type = type(sample)
        self._handler.handle([sample])
        if self._behind_front:
            # The front logs and measures every call, and TorchServe's own lines cost throughput.
            logging.getLogger().setLevel(logging.WARNING)

    def handle(self, inputs: list[dict[str, Any]], context: Any) -> list[bytes]:
        if self._failure:
            return [pack_answers([self._failure]) for _ in inputs]
        if self._behind_front:
            return [answer_frame(self._handler, bytes(each[FRAME_INPUT])) for each in inputs]
        parsed = [self._parse(each) for each in inputs]
        requests = [each for each in parsed if not isinstance(each, PhrasemillError)]
        answers = iter(handle_apart(self._handler, requests) if requests else ())
        replies = []
        for index, request in enumerate(parsed):
            outcome = request if isinstance(request, PhrasemillError) else next(answers)
            if isinstance(outcome, PhrasemillError):
                context.set_response_status(HTTP_STATUSES[outcome.code], outcome.status, index)
            context.set_response_content_type(index, "application/json")
            replies.append(json.dumps(to_json(outcome), ensure_ascii=False).encode())
        return replies

    def _parse(self, fields: dict[str, Any]) -> Request | PhrasemillError:
        # TorchServe has decoded the body already if its content type was JSON or text.
        body = fields.get("body", fields.get("data"))
        request = self._request_type()
        try:
            is_text = isinstance(body, str | bytes | bytearray)
            fill_from_json(request, parse_json(body) if is_text else body)
            check_limits(request)
        except PhrasemillError as error:
            return error
        return request
