from functools import lru_cache

import pytest

import phrasemill
from phrasemill_handlers.compress.judging import Judge


@pytest.fixture(scope="session")
def news():
    return phrasemill.load("news", cache_size=0)


@pytest.fixture(scope="session")
def every_text(news):
    """What a sentence becomes at each budget of words and in both modes, less the refusals."""
    # The judge is most of a call's cost, and says the same of a sentence at any budget.
    read = lru_cache(1)(Judge.read)

    def compress(sentence, **options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Judge, "read", lambda judge, tokens: read(judge, tuple(tokens)))
            replies = [
                news.compress_batch([sentence], max_words=budget, mode=mode, **options)[0]
                for budget in range(1, len(sentence.split()))
                for mode in ("delete", "rewrite")
            ]
        for reply in replies:
            assert hasattr(reply, "text") or reply.reason == "BUDGET_TOO_SMALL"
        texts = {reply.text for reply in replies if hasattr(reply, "text")}
        assert texts
        return texts

    return compress
