"""What a generator says of itself: its record types, and a request that it can answer."""

import json

from phrasemill_core.columns import Column
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.records import type_key
from phrasemill_handlers.generate.catalogue import Catalogue, columns_of
from phrasemill_handlers.handler import HandlerOptions

# For a column of which the bundle holds no example.
_SAMPLES = {"number": "2", "money": "2 USD", "measure": "2 kg", "date": "2020-01-31"}


class Description:
    def __init__(self, catalogue: Catalogue, version: str, options: HandlerOptions) -> None:
        self._catalogue, self._version, self._options = catalogue, version, options
        rules = catalogue.rules
        self._types = types = rules.types
        templates = [rules.written, *rules.named.values()]
        used = [name for template in templates for name in columns_of(template)]
        twins = set(types.twins.values()) - {*used, *types.learned}
        self.said_types = [
            name
            for name in dict.fromkeys([*types.learned, *used, *types.declared])
            if (column := types.find(name)) and column.kind != "skip" and name not in twins
        ]
        # The subject comes first, as in a table.
        self._names = sorted([*self.said_types, *sorted(twins)], key=types.subject.__ne__)

    def model(self) -> pb.Model:
        export = self._catalogue.settings.get("export")
        types = self._types
        return pb.Model(
            kind=pb.Model.KIND_GENERATOR,
            version=self._version,
            language=types.lexicon.language if types.has_own_language else types.formats.language,
            runtime=self._options.runtime,
            device=self._options.device,
            record_types=map(self._record_type, filter(None, map(types.find, self._names))),
            export_settings="" if export is None else json.dumps(export, ensure_ascii=False),
        )

    def _record_type(self, column: Column) -> pb.Model.RecordType:
        types = self._types
        examples = types.examples.get(type_key(column.name), [])
        closed = ["yes", "no"] if column.kind == "flag" else list(column.words)
        is_list, is_declared = column.kind == "list", column.name in types.declared
        if (index := types.lexicon.type_index(column.name)) >= 0:
            learned = types.lexicon.types[index]
            examples = learned.classes if learned.phrases else learned.examples
            if not is_declared:
                closed, is_list = learned.classes if learned.phrases else [], learned.is_list
        return pb.Model.RecordType(
            name=column.name,
            is_list=is_list,
            closed_values=closed,
            example_values=closed or examples,
            kind=column.kind if is_declared and column.kind != "skip" else "",
        )

    def sample_request(self) -> pb.GenerateRequest:
        defaults = self._catalogue.defaults
        is_bound = self._catalogue.rules.approved_only or not self._catalogue.trained
        wanted = columns_of(defaults[0]) if is_bound and defaults else self._names[:1]
        records = [
            pb.Record(
                type=kind.name, value=[_SAMPLES.get(kind.kind, kind.name), *kind.example_values][-1]
            )
            for kind in self.model().record_types
            if kind.name in wanted
        ]
        return pb.GenerateRequest(records=records)
