"""Answers a generator's requests: finds wordings, picks one, and writes it out."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path as FilePath

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request, check_limits
from phrasemill_core.model_folder import EDITOR_FILE, Manifest
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Phrasebook, Template
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_handlers.generate.catalogue import Catalogue, banned_error
from phrasemill_handlers.generate.choosing import Chooser, draw, outline
from phrasemill_handlers.generate.drafts import Draft
from phrasemill_handlers.generate.facts import Fact, Omitted, classes_of, read_facts
from phrasemill_handlers.generate.pinning import Pinner
from phrasemill_handlers.generate.planner import STYLES, Brief, Planner
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.search import Path
from phrasemill_handlers.generate.segmenting import Segmenter
from phrasemill_handlers.generate.templates import slots
from phrasemill_handlers.handler import HandlerOptions, Response

# What a character costs in each further search for a text within max_chars.
CHARACTER_COSTS = (0.15, 0.4, 1.5)
# Where content is selected, a type is offered if this share of the examples that have it say it.
SELECTED_SHARE = 0.4


@dataclass(slots=True)
class _Job:
    request: pb.GenerateRequest
    facts: dict[str, Fact]
    omitted: list[Omitted]
    # None where a template is given or only approved ones may be used.
    brief: Brief | None
    # What the seed drew, if there is one.
    lot: int | None


class GenerateHandler:
    def __init__(self, folder: FilePath, manifest: Manifest, options: HandlerOptions) -> None:
        self._options = options
        self._lexicon = lexicon = Lexicon.load(folder)
        self._book = book = Phrasebook.load(folder)
        vocabulary = Vocabulary.load(folder, lexicon)
        self._catalogue = Catalogue(folder, book, lexicon)
        self._rules = self._catalogue.rules
        self._planner = Planner(folder, book, lexicon, vocabulary, self._catalogue, options)
        self._pinner = Pinner(book, lexicon, self._planner, self._rules)
        self._segmenter = Segmenter(folder, lexicon, vocabulary, self._pinner, options)
        self._prose = Prose(lexicon, [word for name, word in vocabulary.entries if not name])
        self._version = manifest.version
        # An editor's rules change the replies, so they are part of the version.
        if (folder / EDITOR_FILE).is_file():
            self._version += (
                "+" + hashlib.sha256((folder / EDITOR_FILE).read_bytes()).hexdigest()[:6]
            )

    def describe(self) -> pb.Model:
        return pb.Model(
            kind=pb.Model.KIND_GENERATOR,
            version=self._version,
            language=self._lexicon.language,
            runtime=self._options.runtime,
            device=self._options.device,
            record_types=[
                pb.Model.RecordType(
                    name=kind.name,
                    is_list=kind.is_list,
                    closed_values=kind.classes if kind.phrases else [],
                    example_values=kind.classes if kind.phrases else kind.examples,
                )
                # The subject comes first, as in a table.
                for _, kind in sorted(
                    enumerate(self._lexicon.types),
                    key=lambda pair: pair[0] != self._lexicon.subject,
                )
            ],
        )

    def sample_request(self) -> Request:
        types = self.describe().record_types
        usable = [one for one in self._rules.named.values() if not self._catalogue.is_banned(one)]
        wanted = slots(usable[0]) if self._rules.approved_only and usable else [types[0].name]
        records = [
            pb.Record(type=kind.name, value=kind.example_values[-1])
            for kind in types
            if kind.name in wanted
        ]
        return pb.GenerateRequest(records=records)

    def handle(self, requests: Sequence[Request]) -> list[Response | PhrasemillError]:
        begun = [self._begin(request) for request in requests]
        plans = self._planner.plan(
            [job.brief for job in begun if isinstance(job, _Job) and job.brief]
        )
        return [self._finish(job, plans) if isinstance(job, _Job) else job for job in begun]

    def _begin(self, request: Request) -> _Job | Response | PhrasemillError:
        try:
            check_limits(request)
            if isinstance(request, pb.GenerateRequest):
                return self._job(request)
            if isinstance(request, pb.SegmentRequest):
                return self._segmenter.segment(request)
            if isinstance(request, pb.ListTemplatesRequest):
                return self._catalogue.list_templates(request)
            return InvalidArgumentError("model is a generator, and cannot compress", field="model")
        except PhrasemillError as error:
            return error

    def _job(self, request: pb.GenerateRequest) -> _Job:
        if request.HasField("max_chars") and not request.max_chars:
            raise InvalidArgumentError("max_chars must be at least 1", field="max_chars")
        facts, omitted = read_facts(request.records, self._lexicon)
        lot = draw(request.seed, facts) if request.HasField("seed") else None
        if request.template_id or self._rules.approved_only:
            return _Job(request, facts, omitted, None, lot)
        offered = list(facts.values())
        if self._lexicon.selects_content:
            types = self._lexicon.types
            offered = [
                one for one in offered if types[one.type].said_share >= SELECTED_SHARE
            ] or offered
        style = 0 if lot is None else 1 + (lot >> 32) % STYLES
        return _Job(request, facts, omitted, Brief(classes_of(offered, self._lexicon), style), lot)

    def _finish(self, job: _Job, plans: Mapping[Brief, list[Path]]) -> Response | PhrasemillError:
        request, grammar = job.request, self._lexicon.grammar
        chooser = Chooser(request, self._is_banned)
        try:
            chosen = chooser.choose(self._rounds(job, plans), job.lot)
        except PhrasemillError as error:
            return error
        reply = pb.GenerateResponse(model_version=self._version)
        chosen.write_to(reply, job.facts, grammar)
        if request.num_alternatives:
            for draft in chooser.alternatives(chosen, self._others(chosen, job)):
                draft.write_to(reply.alternatives.add(), job.facts, grammar)
        self._list_omissions(reply, job, chosen.template)
        return reply

    def _rounds(self, job: _Job, plans: Mapping[Brief, list[Path]]) -> Iterator[Iterable[Draft]]:
        """Rounds of drafts, each best first. A later round is searched only if it is needed."""
        if job.brief:
            yield self._written(plans[job.brief], job)
            wide = Brief(job.brief.classes, is_wide=True)
            for cost in (0.0, *CHARACTER_COSTS) if job.request.max_chars else (0.0,):
                yield self._written(self._planner.paths(wide._replace(character_cost=cost)), job)
            yield self._styled(job.brief, STYLES, job)
        elif job.request.template_id:
            template = self._pinner.fit(self._catalogue.find(job.request.template_id), job.facts)
            yield [self._draft(template, 0.0, job)]
        else:
            yield self._approved(job)

    def _others(self, chosen: Draft, job: _Job) -> Iterable[Draft]:
        """Where alternatives come from."""
        if job.brief:
            wide = self._planner.paths(Brief(job.brief.classes, is_wide=True))
            styled = self._styled(job.brief, job.request.num_alternatives, job)
            return chain(self._written(wide, job), styled)
        if self._rules.approved_only:
            return () if job.request.template_id else self._approved(job)
        return self._variations(chosen.template, job)

    def _styled(self, brief: Brief, count: int, job: _Job) -> Iterator[Draft]:
        plans = self._planner.plan(brief._replace(style=style + 1) for style in range(count))
        return self._written(sorted(chain(*plans.values()), reverse=True), job)

    def _written(self, paths: list[Path], job: _Job) -> Iterator[Draft]:
        return (self._draft(self._book.template(path.links), path.score, job) for path in paths)

    def _draft(self, template: Template, score: float, job: _Job) -> Draft:
        return Draft(template, self._prose.write(template, job.facts), score)

    def _variations(self, template: Template, job: _Job) -> Iterator[Draft]:
        """Other words for the same slots in the same sentences."""
        said = [job.facts[name] for name in slots(template)]
        paths = self._planner.paths(
            Brief(classes_of(said, self._lexicon), is_wide=True, follows=template)
        )
        for draft in self._written(paths, job):
            if outline(draft.template) == outline(template):
                yield Draft(draft.template, draft.texts, draft.score - paths[0].score)

    def _approved(self, job: _Job) -> list[Draft]:
        """The approved templates that say the most records, in the editor's order."""
        drafts, refusal = [], banned_error()
        for template in self._rules.named.values():
            try:
                if not self._catalogue.is_banned(template):
                    drafts.append(self._draft(self._pinner.fit(template, job.facts), 0.0, job))
            except FailedPreconditionError as error:
                refusal = error
        if not drafts:
            raise FailedPreconditionError(
                f"no approved template fits these records: {refusal}",
                refusal.reason,
                **refusal.metadata,
            )
        most = max(len(slots(draft.template)) for draft in drafts)
        return [draft for draft in drafts if len(slots(draft.template)) == most]

    def _is_banned(self, draft: Draft) -> bool:
        phrases = self._rules.banned_phrases
        return self._catalogue.is_banned(draft.template) or bool(phrases and draft.says(phrases))

    def _list_omissions(self, reply: pb.GenerateResponse, job: _Job, template: Template) -> None:
        if job.brief:
            cause = pb.Omission.REASON_NOT_SELECTED, "the model chose to leave this out"
        else:
            cause = pb.Omission.REASON_NOT_IN_TEMPLATE, "the template has no place for this type"
        unsaid = job.facts.keys() - slots(template)
        left_out = [(index, *cause) for name in unsaid for index in job.facts[name].record_indexes]
        for index, reason, message in sorted([*job.omitted, *left_out]):
            reply.omitted.add(record=job.request.records[index], reason=reason, message=message)
