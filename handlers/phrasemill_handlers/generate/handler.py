"""Answers a generator's requests: finds wordings, picks one, and writes it out."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from babel.core import get_cldr_version

from phrasemill_core.deadline import check_deadline
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request, check_limits
from phrasemill_core.model_folder import EDITOR_FILE, Manifest, served_version
from phrasemill_core.wording.parts import Template
from phrasemill_handlers.generate.catalogue import Catalogue
from phrasemill_handlers.generate.choosing import Chooser, draw
from phrasemill_handlers.generate.description import Description
from phrasemill_handlers.generate.drafts import Draft, Reply, Units
from phrasemill_handlers.generate.examples import ExampleReader
from phrasemill_handlers.generate.facts import Fact, FactReader, Omitted
from phrasemill_handlers.generate.learned.model import Learned
from phrasemill_handlers.generate.listing import Listing
from phrasemill_handlers.generate.plans import Plan, SentencePlanner
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.routes import Composing, Following, Prepared, Rounds
from phrasemill_handlers.generate.rules import banned_error
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.handler import HandlerOptions, Response

# Part of every generator's version. Raise it with any change to the code that can change a text.
WORDING_REVISION = 3

_Request = pb.GenerateRequest | pb.SegmentRequest | pb.ListTemplatesRequest


@dataclass(slots=True)
class _Job:
    request: pb.GenerateRequest
    facts: dict[str, Fact]
    omitted: list[Omitted]
    # Several only where approved templates say equally many records.
    routes: Sequence[Following | Composing]
    # What the seed drew, if there is one.
    lot: int | None


def _version(folder: Path, manifest: Manifest) -> str:
    """Of the bundle, the editor's file, this code, and the locale data that formats values."""
    content = f"{manifest.version} {WORDING_REVISION} {get_cldr_version()}"
    return served_version(folder, hashlib.sha256(content.encode()).hexdigest()[:12])


class GenerateHandler:
    def __init__(self, folder: Path, manifest: Manifest, options: HandlerOptions) -> None:
        self._catalogue = catalogue = Catalogue(folder, manifest)
        self._rules = rules = catalogue.rules
        self._grammar = rules.types.lexicon.grammar
        self._listing = Listing(catalogue)
        self._planner = planner = SentencePlanner(rules, options.cache_size)
        self._prose = prose = Prose(rules.types.lexicon, trained := catalogue.trained)
        self._learned = trained and Learned(
            folder, manifest, trained, rules, planner, prose, options
        )
        self._version = _version(folder, manifest)
        self._description = Description(catalogue, self._version, options)
        self._reader = FactReader(rules.types, self._description.said_types)
        self._examples = ExampleReader(rules, planner)

    def describe(self) -> pb.Model:
        return self._description.model()

    def sample_request(self) -> Request:
        return self._description.sample_request()

    def handle(self, requests: Sequence[_Request]) -> list[Response | PhrasemillError]:
        begun = [self._begin(request) for request in requests]
        routes = (route for job in begun if isinstance(job, _Job) for route in job.routes)
        briefs = [route.brief for route in routes if isinstance(route, Composing)]
        prepared = self._learned.composer.prepare(briefs) if self._learned else {}
        return [self._finish(job, prepared) if isinstance(job, _Job) else job for job in begun]

    def _begin(self, request: _Request) -> _Job | Response | PhrasemillError:
        check_deadline()
        try:
            check_limits(request)
            if isinstance(request, pb.GenerateRequest):
                return self._job(request)
            if isinstance(request, pb.SegmentRequest):
                return self._segment(request)
            return self._listing.page(request)
        except PhrasemillError as error:
            return error

    def _segment(self, request: pb.SegmentRequest) -> pb.SegmentResponse:
        if not request.text.strip():
            raise InvalidArgumentError("text is empty", "EMPTY", field="text")
        facts, omitted = self._reader.read(request.records)
        others = [request.records[position].value for position, _, _ in omitted]
        if not self._learned or self._examples.is_needed(request.text, facts):
            return self._examples.segment(request.text, facts, others)
        others += [fact.text for fact in facts.values() if fact.type < 0 and fact.text]
        facts = {name: fact for name, fact in facts.items() if fact.type >= 0}
        return self._learned.segmenter.segment(request.text, facts, others)

    def _job(self, request: pb.GenerateRequest) -> _Job:
        if request.HasField("max_chars") and not request.max_chars:
            raise InvalidArgumentError("max_chars must be at least 1", field="max_chars")
        facts, omitted = self._reader.read(request.records)
        lot = draw(request.seed, facts) if request.HasField("seed") else None
        routes: Sequence[Following | Composing]
        if request.template_id:
            routes = [self._following(self._catalogue.find(request.template_id), facts)]
        elif self._rules.composes and self._learned:
            passage = self._rules.sentences
            plan = self._planner.plan(passage, facts) if passage.sentences else None
            brief = self._learned.brief(facts.values(), plan if plan and plan.places else None, lot)
            routes = [Composing(facts, self._learned, brief)]
        else:
            routes = self._approved(facts)
        return _Job(request, facts, omitted, routes, lot)

    def _following(self, template: Template | Passage, facts: dict[str, Fact]) -> Following:
        if not isinstance(template, Passage):
            return self._with_learned(None, [(0, template)], facts)
        plan = self._planner.plan(template, facts)
        if not template.learned:
            if not plan.says:
                raise self._planner.unmet(template, facts)
            return Following(facts, self._prose, plan)
        return self._with_learned(plan, plan.runs(self._rules.types.subject), facts)

    def _with_learned(
        self, plan: Plan | None, runs: Sequence[tuple[int, Template]], facts: dict[str, Fact]
    ) -> Following:
        assert self._learned, "only a trained model resolves an id to learned sentences"
        fit = self._learned.pinner.fit
        fitted: list[tuple[int, Units]] = [(at, fit(run, facts, not at)) for at, run in runs]
        learned = self._learned if self._rules.composes else None
        return Following(facts, self._prose, plan, fitted, learned)

    def _approved(self, facts: dict[str, Fact]) -> list[Following]:
        """Of the editor's sentences and templates, those that say the most records, in order."""
        routes, refusals = [], []
        for template in self._catalogue.defaults:
            try:
                routes.append(self._following(template, facts))
            except FailedPreconditionError as error:
                refusals.append(error)
        if not routes:
            has_sentences = bool(self._rules.sentences.sentences)
            refusal = refusals[0 if has_sentences else -1] if refusals else banned_error()
            what = "sentence" if has_sentences else "approved template"
            raise FailedPreconditionError(
                f"no {what} fits these records: {refusal}", refusal.reason, **refusal.metadata
            )
        if len(routes) == 1:
            return routes
        most = max(len(route.said) for route in routes)
        return [route for route in routes if len(route.said) == most]

    def _finish(self, job: _Job, prepared: Prepared) -> Response | PhrasemillError:
        check_deadline()
        request = job.request
        chooser = Chooser(request, self._rules, job.facts)
        try:
            chosen = chooser.choose(self._rounds(job, prepared), job.lot)
            if not chosen.said:
                raise self._planner.unmet(self._rules.sentences, job.facts)
        except PhrasemillError as error:
            return error
        reply = pb.GenerateResponse(model_version=self._version, is_html=chosen.wording.is_html)
        self._write(chosen, reply, job)
        if count := request.num_alternatives:
            others = (draft for route in job.routes for draft in route.others(chosen, count))
            for draft in chooser.alternatives(chosen, others):
                self._write(draft, reply.alternatives.add(), job)
        if job.omitted or len(chosen.said) < len(job.facts):
            self._list_omissions(reply, job, chosen.said)
        return reply

    def _write(self, draft: Draft, reply: Reply, job: _Job) -> None:
        reply.text, reply.score = draft.text, draft.score
        if not job.request.text_only:
            draft.trace(reply, job.facts, self._grammar)

    def _rounds(self, job: _Job, prepared: Prepared) -> Rounds:
        """The routes share the first."""
        has_limit = bool(job.request.max_chars)
        each = [route.rounds(job.lot, has_limit, prepared) for route in job.routes]
        yield chain(*map(next, each))
        yield from chain(*each)

    def _list_omissions(self, reply: pb.GenerateResponse, job: _Job, said: frozenset[str]) -> None:
        twins = {index for name in said for index in job.facts[name].twin_indexes}
        left_out = job.omitted + [
            (index, *self._cause(job, job.facts[name]))
            for name in job.facts.keys() - said
            for index in job.facts[name].record_indexes
        ]
        for index, reason, message in sorted(left_out):
            if index not in twins:
                reply.omitted.add(record=job.request.records[index], reason=reason, message=message)

    def _cause(self, job: _Job, fact: Fact) -> tuple["pb.Omission.Reason", str]:
        rules, is_composed = self._rules, isinstance(job.routes[0], Composing)
        if is_composed and fact.type >= 0 and rules.types.lexicon.selects_content:
            return pb.Omission.REASON_NOT_SELECTED, "the model chose to leave this out"
        if job.request.template_id or not (rules.sentences.sentences or is_composed):
            message = "the template has no place for this type"
        elif fact.column.name in rules.spare.columns:
            message = "each sentence for it needs another value, or a record that is absent or said"
        else:
            message = f"no sentence in {EDITOR_FILE} says this type"
        return pb.Omission.REASON_NOT_IN_TEMPLATE, message
