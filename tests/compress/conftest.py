import pytest

import phrasemill


@pytest.fixture(scope="session")
def news():
    return phrasemill.load("news", cache_size=0)


@pytest.fixture(scope="session")
def every_text(news):
    """What a sentence becomes at each budget of words and in both modes, less the refusals."""

    def compress(sentence, **options):
        budgets = range(1, len(sentence.split()))
        replies = [
            news.compress_batch([sentence], max_words=budget, mode=mode, **options)[0]
            for budget in budgets
            for mode in ("delete", "rewrite")
        ]
        for reply in replies:
            assert hasattr(reply, "text") or reply.reason == "BUDGET_TOO_SMALL"
        return {reply.text for reply in replies if hasattr(reply, "text")}

    return compress
