"""The entry point of an exported .mar: one model, in JSON, on TorchServe's own APIs."""

import json
from pathlib import Path
from typing import Any

from phrasemill_core.errors import PhrasemillError
from phrasemill_core.limits import Request, check_limits
from phrasemill_handlers.handler import HandlerOptions, load_handler
from phrasemill_handlers.outcomes import HTTP_STATUSES, fill_from_json, parse_json, to_json
from phrasemill_handlers.served import handle_apart

BUNDLE_FOLDER = "bundle"


class EntryPoint:
    """A generator takes a GenerateRequest, and a compressor a CompressRequest."""

    def initialize(self, context: Any) -> None:
        folder = Path(context.system_properties["model_dir"]) / BUNDLE_FOLDER
        self._handler = load_handler(folder, HandlerOptions(**context.model_yaml_config["handler"]))
        sample = self._handler.sample_request()
        self._request_type = type(sample)
        self._handler.handle([sample])

    def handle(self, inputs: list[dict[str, Any]], context: Any) -> list[bytes]:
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
