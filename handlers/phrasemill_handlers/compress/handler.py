"""Answers Compress requests, each on its own."""

import math
from collections.abc import Sequence
from pathlib import Path

from phrasemill_core.bundled import judge_folder
from phrasemill_core.compression.judge_settings import JUDGE_FILES
from phrasemill_core.compression.tokens import Token, split_message
from phrasemill_core.deadline import check_deadline
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_SENTENCE_TOKENS, Request, check_limit
from phrasemill_core.model_folder import Manifest, content_version, read_manifest, served_version
from phrasemill_handlers.compress.appraising import Appraisal
from phrasemill_handlers.compress.budgets import WORDS, budget_error, fits
from phrasemill_handlers.compress.candidates import Finder, Spelling
from phrasemill_handlers.compress.choosing import Chooser, Draft
from phrasemill_handlers.compress.constraints import barred_jumps, pinned_tokens
from phrasemill_handlers.compress.headlines import Headlines
from phrasemill_handlers.compress.judging import Judge
from phrasemill_handlers.compress.language import check_language
from phrasemill_handlers.compress.request import Order, Span, read_order
from phrasemill_handlers.compress.seq3 import Seq3
from phrasemill_handlers.compress.writing import Writer
from phrasemill_handlers.handler import HandlerOptions, Response

# A call rewords only as many of its texts as have this many tokens in the message, together.
MOST_REWORDED = 1_024


class CompressHandler:
    def __init__(self, folder: Path, manifest: Manifest, options: HandlerOptions) -> None:
        self._language, self._options = manifest.language, options
        self._seq3 = Seq3(folder, manifest, options.runtime, options.device)
        self._headlines, self._appraisal = Headlines(folder), Appraisal.load()
        checksums, judge = manifest.checksums, judge_folder(folder)
        if judge != folder:
            lent = read_manifest(judge).checksums
            checksums = checksums | {name: lent[name] for name in JUDGE_FILES}
        self._judge = Judge(judge, options.runtime, options.device)
        self._version = served_version(folder, content_version(checksums))

    def describe(self) -> pb.Model:
        return pb.Model(
            kind=pb.Model.KIND_COMPRESSOR,
            version=self._version,
            language=self._language,
            runtime=self._options.runtime,
            device=self._options.device,
        )

    def sample_request(self) -> Request:
        # With no budget to miss, any model has an answer.
        return pb.CompressRequest(sentence="The museum opened a new wing.", min_confidence=0.5)

    def handle(self, requests: Sequence[pb.CompressRequest]) -> list[Response | PhrasemillError]:
        return list(map(self._answer, requests))

    def _answer(self, request: pb.CompressRequest) -> Response | PhrasemillError:
        check_deadline()
        try:
            order = read_order(request, self._options.min_confidence)
            drafts = [] if order.budget and fits(order.message, order.budget) else self._cut(order)
        except PhrasemillError as error:
            # Its frames would hold the message's matrices until the whole batch is answered.
            return error.with_traceback(None)
        reply = pb.CompressResponse(model_version=self._version)
        if not drafts:
            _fill(reply, order, order.message, [(0, len(order.message))], 1.0)
        for place, draft in enumerate(drafts):
            target = reply.alternatives.add() if place else reply
            _fill(target, order, draft.text, draft.spans, draft.confidence)
        return reply

    def _cut(self, order: Order) -> list[Draft]:
        """The best text and its alternatives, or none where the message must stay as it is."""
        message = split_message(order.message)
        tokens = message.tokens
        check_limit("sentence", len(tokens), MAX_SENTENCE_TOKENS, "words and marks")
        if not any(char.isalnum() for token in tokens for char in token.text):
            if order.budget:
                sizes = {unit: unit.measure(order.message) for unit in order.budget}
                raise budget_error(sizes, "a text with no words")
            return []
        check_language(tokens, self._seq3.vocabulary.ids, self._language)
        pinned, encoded = pinned_tokens(tokens, order.keep), self._seq3.encode(tokens)
        barred, verdict = barred_jumps(tokens, pinned), self._judge.read(tokens)
        finder = Finder(message, barred, verdict, encoded.stays, self._appraisal)
        writer = Writer(message, pinned)
        chooser = Chooser(order, message, writer, finder, self._spellings(order, tokens, pinned))

        def rewritten(draft: Draft) -> Draft:
            words, chance = self._seq3.reword(encoded, tokens, draft.kept, pinned)
            spelled = [old and words.get(index, old) for index, old in enumerate(draft.spelled)]
            confidence = round(draft.confidence * math.exp(chance), 3)
            text, spans = writer.write(draft.kept, spelled)
            new = chooser.fitted(Draft(text, spans, confidence, draft.kept, spelled))
            return new if new and confidence >= order.min_confidence else draft

        drafts = chooser.choose()
        reworded = MOST_REWORDED // len(tokens) if order.rewrite else 0
        return [*map(rewritten, drafts[:reworded]), *drafts[reworded:]]

    def _spellings(self, order: Order, tokens: list[Token], pinned: set[int]) -> list[Spelling]:
        """From the plainest to the one that takes most liberties."""
        typed = [token.text for token in tokens]
        if not order.headline:
            return [Spelling(typed, spare=self._headlines.spare_articles(tokens, pinned))]
        return [
            Spelling(typed),
            Spelling(self._headlines.without_articles(tokens, pinned)),
            Spelling(*self._headlines.shortened(tokens, pinned)),
        ]


def _fill(
    reply: pb.CompressResponse | pb.CompressAlternative,
    order: Order,
    text: str,
    spans: list[Span],
    confidence: float,
) -> None:
    reply.text, reply.confidence = text, confidence
    reply.ratio = WORDS.measure(text) / WORDS.measure(order.message)
    reply.kept.extend(pb.Span(start=start, end=end) for start, end in spans)
