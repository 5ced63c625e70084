"""Answers a generator's requests: finds wordings, picks one, and writes it out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path as FilePath
from typing import NamedTuple

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request, check_limits
from phrasemill_core.model_folder import EDITOR_FILE, Manifest, served_version
from phrasemill_core.wording.phrasebook import Template
from phrasemill_handlers.generate.catalogue import Catalogue
from phrasemill_handlers.generate.choosing import Chooser, draw
from phrasemill_handlers.generate.description import Description
from phrasemill_handlers.generate.drafts import Draft, Reply
from phrasemill_handlers.generate.facts import Fact, FactReader, Omitted
from phrasemill_handlers.generate.learned import Learned
from phrasemill_handlers.generate.listing import Listing
from phrasemill_handlers.generate.planner import Brief
from phrasemill_handlers.generate.rules import banned_error
from phrasemill_handlers.generate.search import Path
from phrasemill_handlers.generate.sentences.examples import ExampleReader
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.plans import Plan, SentencePlanner
from phrasemill_handlers.handler import HandlerOptions, Response


class _Route(NamedTuple):
    """One way to a text: an editor's sentences, and a search or a given template for the rest."""

    plan: Plan | None = None
    brief: Brief | None = None
    pinned: Draft | None = None

    @property
    def said(self) -> frozenset[str]:
        own = self.plan.says if self.plan else frozenset()
        return own | self.pinned.said if self.pinned else own


@dataclass(slots=True)
class _Job:
    request: pb.GenerateRequest
    facts: dict[str, Fact]
    omitted: list[Omitted]
    # Several only where approved templates say equally many records.
    routes: list[_Route]
    # What the seed drew, if there is one.
    lot: int | None


class GenerateHandler:
    def __init__(self, folder: FilePath, manifest: Manifest, options: HandlerOptions) -> None:
        self._catalogue = catalogue = Catalogue(folder, manifest)
        self._rules = rules = catalogue.rules
        self._grammar = rules.types.lexicon.grammar
        self._listing = Listing(catalogue)
        self._sentences = SentencePlanner(rules, options.cache_size)
        self._learned = catalogue.book and Learned(folder, catalogue.book, rules, options)
        is_foreign = bool(rules.sentences.sentences) and not rules.types.has_own_language
        self._composes = bool(self._learned) and not (rules.approved_only or is_foreign)
        self._version = served_version(folder, manifest.version)
        self._description = Description(catalogue, self._version, options)
        self._reader = FactReader(rules.types, self._description.said_types)
        self._examples = ExampleReader(rules, self._sentences)

    def describe(self) -> pb.Model:
        return self._description.model()

    def sample_request(self) -> Request:
        return self._description.sample_request()

    def handle(self, requests: Sequence[Request]) -> list[Response | PhrasemillError]:
        begun = [self._begin(request) for request in requests]
        routes = (route for job in begun if isinstance(job, _Job) for route in job.routes)
        briefs = [route.brief for route in routes if route.brief]
        paths = self._learned.planner.plan(briefs) if self._learned else {}
        return [self._finish(job, paths) if isinstance(job, _Job) else job for job in begun]

    def _begin(self, request: Request) -> _Job | Response | PhrasemillError:
        try:
            check_limits(request)
            if isinstance(request, pb.GenerateRequest):
                return self._job(request)
            if isinstance(request, pb.SegmentRequest):
                return self._segment(request)
            if isinstance(request, pb.ListTemplatesRequest):
                return self._listing.page(request)
            return InvalidArgumentError("model is a generator, and cannot compress", field="model")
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
        if request.template_id:
            routes = [self._following(self._catalogue.find(request.template_id), facts)]
        elif self._composes and self._learned:
            routes = [self._composing(self._learned, facts, lot)]
        else:
            routes = self._approved(facts)
        return _Job(request, facts, omitted, routes, lot)

    def _composing(self, learned: Learned, facts: dict[str, Fact], lot: int | None) -> _Route:
        """The editor's sentences, and learned ones for what those leave."""
        passage = self._rules.sentences
        plan = self._sentences.plan(passage, facts) if passage.sentences else None
        rest = (fact for name, fact in facts.items() if not plan or name not in plan.says)
        brief = learned.brief(rest, lot)
        if not brief and not (plan and plan.says):
            raise self._sentences.unmet(passage, facts)
        return _Route(plan if plan and plan.places else None, brief)

    def _following(self, template: Template | Passage, facts: dict[str, Fact]) -> _Route:
        plan, parts = None, template.learned if isinstance(template, Passage) else template
        if isinstance(template, Passage):
            plan = self._sentences.plan(template, facts)
            if not plan.says and not parts:
                raise self._sentences.unmet(template, facts)
        pinned = self._learned.pinned(parts, facts) if parts and self._learned else None
        return _Route(plan if plan and plan.places else None, None, pinned)

    def _approved(self, facts: dict[str, Fact]) -> list[_Route]:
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

    def _finish(self, job: _Job, paths: Mapping[Brief, list[Path]]) -> Response | PhrasemillError:
        request = job.request
        chooser = Chooser(request, self._rules, job.facts)
        try:
            chosen = chooser.choose(self._rounds(job, paths), job.lot)
        except PhrasemillError as error:
            return error
        reply = pb.GenerateResponse(model_version=self._version, is_html=chosen.is_html)
        self._write(chosen, reply, job)
        if request.num_alternatives:
            for draft in chooser.alternatives(chosen, self._others(chosen, job)):
                self._write(draft, reply.alternatives.add(), job)
        if job.omitted or len(chosen.said) < len(job.facts):
            self._list_omissions(reply, job, chosen.said)
        return reply

    def _write(self, draft: Draft, reply: Reply, job: _Job) -> None:
        reply.text, reply.score = draft.text, draft.score
        if not job.request.text_only:
            draft.trace(reply, job.facts, self._grammar)

    def _rounds(self, job: _Job, paths: Mapping[Brief, list[Path]]) -> Iterator[Iterable[Draft]]:
        """Rounds of drafts, each best first. The routes share the first."""
        each = [self._route_rounds(route, job, paths) for route in job.routes]
        yield chain(*map(next, each))
        yield from chain(*each)

    def _route_rounds(
        self, route: _Route, job: _Job, paths: Mapping[Brief, list[Path]]
    ) -> Iterator[Iterable[Draft]]:
        for own in route.plan.wordings(job.facts, job.lot) if route.plan else [None]:
            if route.brief and self._learned:
                has_limit = bool(job.request.max_chars)
                for drafts in self._learned.rounds(
                    route.brief, paths[route.brief], job.facts, has_limit
                ):
                    yield (draft.beside(own) for draft in drafts)
            else:
                yield [route.pinned.beside(own) if route.pinned else Draft((), [], 0.0, own)]

    def _others(self, chosen: Draft, job: _Job) -> Iterator[Draft]:
        """Where alternatives come from."""
        count = job.request.num_alternatives
        for plan, brief, pinned in job.routes:
            rest = chosen if brief else pinned or Draft((), [], 0.0)
            for own in plan.others(job.facts, count) if plan else [None]:
                yield rest.beside(own)
            learned: Iterable[Draft] = ()
            if self._learned and brief:
                learned = self._learned.others(brief, count, job.facts)
            elif self._learned and pinned and self._composes:
                learned = self._learned.variations(pinned.template, job.facts)
            yield from (draft.beside(chosen.own) for draft in learned)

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
        if job.routes[0].brief and fact.type >= 0:
            return pb.Omission.REASON_NOT_SELECTED, "the model chose to leave this out"
        passage = self._rules.sentences
        if job.request.template_id or not (passage.sentences or self._composes):
            message = "the template has no place for this type"
        elif fact.column.name in passage.columns:
            message = "each sentence for it needs another value, or a record that is absent or said"
        else:
            message = f"no sentence in {EDITOR_FILE} says this type"
        return pb.Omission.REASON_NOT_IN_TEMPLATE, message
