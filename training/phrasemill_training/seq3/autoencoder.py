"""SEQ3's unsupervised objective: sample a compression, then judge it by four losses."""

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, cross_entropy, gumbel_softmax

from phrasemill_core.compression.vocabulary import FIRST_UNKNOWN, FIRST_WORD
from phrasemill_training.seq3.network import Seq3, Source, take
from phrasemill_training.seq3.positions import NEVER

TEMPERATURE = 0.5
LENGTH_SHARES = (0.4, 0.6)
WORD_DROPOUT = 0.5
# A sentence makes its point early: words past this share of it fade out of the losses.
OPENING_SHARE = 0.55
FADING_RATE = 12.0
# The reconstructor's softmax spans the batch's words and this many of the commonest.
COMMON_WORDS = 500
# Roughly the log of how many rare words share the language model's one class for them.
LOG_RARE_WORDS = math.log(1_000)


class Sample(NamedTuple):
    """A compression of M words. C is N for the pointer, and N + V for the softmax."""

    logits: Tensor  # [B, M, C]
    embeddings: Tensor  # [B, M, E], one word forwards and the relaxed mixture backwards
    word_ids: Tensor  # [B, M]
    positions: Tensor  # [B, M], the last position copied so far
    ending: Tensor  # [B, M + 1], log p(END) at each step, and at the one past the length


def target_length(words: int) -> int:
    share = float(torch.empty(()).uniform_(*LENGTH_SHARES))
    return max(1, round(share * words))


def sample_compression(model: Seq3, source: Source, length: int, rewrite: bool) -> Sample:
    """Decodes `length` words by straight-through Gumbel-softmax, with either head."""
    count = source.memory.shape[1]
    table = model.output_table()
    told = torch.full_like(source.word_ids[:, :1], length)  # [B, 1]
    previous = told * 0
    word = source.embeddings[:, :1]
    state = model.decoder.start(source.memory, told[:, 0])
    steps, ending = [], []
    for step in range(length + 1):
        place = take(source.memory, previous)
        hidden, state = model.decoder.advance(word, place, told - step, state)
        outputs = model.decoder.attend(hidden, source.memory)
        if rewrite:
            logits = model.speller(outputs, source, previous, table)
        else:
            logits = model.pointer(outputs, source.memory, previous)
        ending.append(logits[..., count - 1] - logits.logsumexp(-1))
        if step == length:
            break
        # Leave a position for each word still to come, which also rules out an early END.
        outcomes = torch.arange(logits.shape[-1], device=logits.device)
        logits = logits.masked_fill((outcomes >= count - length + step) & (outcomes < count), NEVER)
        choice = gumbel_softmax(logits, TEMPERATURE, hard=True)  # [B, 1, C]
        chosen = choice.argmax(-1)
        word = choice[..., :count] @ source.embeddings
        if rewrite:
            word = word + choice[..., count:] @ table
        previous = torch.where(chosen < count, chosen, previous)
        word_id = torch.where(chosen < count, source.word_ids.gather(1, previous), chosen - count)
        steps.append((logits, word, word_id, previous))
    every_logits, words, word_ids, positions = (torch.cat(p, 1) for p in zip(*steps, strict=True))
    return Sample(every_logits, words, word_ids, positions, torch.cat(ending, 1))


def _emphasis(words: int, like: Tensor) -> Tensor:
    """How much each word of a sentence counts, [words]."""
    places = torch.linspace(0, 1, words, device=like.device)
    return (FADING_RATE * (OPENING_SHARE - places)).sigmoid()


def reconstruction_loss(model: Seq3, source: Source, sample: Sample) -> Tensor:
    """Mean cross-entropy of the input's words given the compression, [B]."""
    decoder = model.reconstructor
    framed = torch.cat([source.embeddings[:, :1], sample.embeddings, source.embeddings[:, -1:]], 1)
    memory = decoder.remember(model.encoder.read_embeddings(framed))
    fed = source.embeddings[:, :-1]
    fed = fed * (torch.rand_like(fed[..., :1]) >= WORD_DROPOUT)
    batch, steps, _ = fed.shape
    left = torch.arange(steps - 1, -1, -1, device=fed.device).expand(batch, -1)
    nowhere = memory.new_zeros(batch, steps, memory.shape[-1])
    hidden, _ = decoder.advance(fed, nowhere, left, decoder.start(memory, left[:, 0]))
    wanted = model.reconstructed_word(decoder.attend(hidden, memory))

    targets = source.word_ids[:, 1:].flatten()
    common = torch.arange(min(COMMON_WORDS, model.speller.size), device=fed.device)
    candidates, inverse = torch.cat([targets, common]).unique(return_inverse=True)
    logits = wanted.flatten(0, 1) @ model.encoder.words(candidates).T
    losses = cross_entropy(logits, inverse[: len(targets)], reduction="none")
    emphasis = _emphasis(steps, losses)
    return (losses.view(batch, steps) * emphasis).sum(1) / emphasis.sum()


def prior_loss(model: Seq3, source: Source, sample: Sample) -> Tensor:
    """Mean KL from the compressor's next word to the language model's, [B]."""
    with torch.no_grad():
        fed = torch.cat([source.word_ids[:, :1], sample.word_ids[:, :-1]], 1)
        prior = model.prior(fed).log_softmax(-1)  # [B, M, V]
        prior[..., FIRST_UNKNOWN] -= LOG_RARE_WORDS
        classes = model.prior.classes(source.word_ids)[:, None].expand(-1, fed.shape[1], -1)
        prior = torch.cat([prior.gather(2, classes), prior], -1)[..., : sample.logits.shape[-1]]
    own = sample.logits.log_softmax(-1)
    return (own.exp() * (own - prior)).sum(-1).mean(1)


def topic_loss(source: Source, sample: Sample, idf: Tensor) -> Tensor:
    """1 - cosine of the IDF-weighted input and the compression's mean embedding, [B]."""
    weights = idf[source.word_ids[:, 1:-1]]
    weights = weights * _emphasis(weights.shape[1], weights)
    topic = (source.embeddings[:, 1:-1] * weights[..., None]).sum(1)
    return 1 - cosine_similarity(topic, sample.embeddings.mean(1))


def length_loss(sample: Sample) -> Tensor:
    """-log p(END comes at the step past the target length, and no sooner), [B]."""
    going_on = (-sample.ending[:, :-1].float().clamp(max=-1e-4).expm1()).log()
    return -sample.ending[:, -1] - going_on.sum(1)


def seq3_losses(
    model: Seq3, source: Source, sample: Sample, idf: Tensor, names: list[str]
) -> dict[str, Tensor]:
    losses = {
        "reconstruction": lambda: reconstruction_loss(model, source, sample),
        "prior": lambda: prior_loss(model, source, sample),
        "topic": lambda: topic_loss(source, sample, idf),
        "length": lambda: length_loss(sample),
    }
    return {name: losses[name]() for name in names}


def autoencoder_loss(
    model: Seq3, ids: Tensor, states: Tensor, idf: Tensor, weights: dict[str, float]
) -> Tensor:
    """The summed loss of a batch, which trains one of the two heads, drawn at random."""
    source = model.source(ids, states)
    rewrite = bool(torch.rand(()) < 0.5)
    sample = sample_compression(model, source, target_length(ids.shape[1] - 2), rewrite)
    losses = seq3_losses(model, source, sample, idf, list(weights))
    total = torch.stack([weights[name] * loss for name, loss in losses.items()]).sum()
    if rewrite:
        return total
    # The search reads each word's chance to stay, which only imitates the pointer.
    return total + model.staying_loss(states.detach(), sample.positions).sum() / ids.shape[1]


def language_model_loss(model: Seq3, word_ids: Tensor) -> Tensor:
    """Each sentence's mean cross-entropy, summed."""
    logits = model.prior(word_ids[:, :-1])
    targets = model.prior.classes(word_ids[:, 1:])
    return cross_entropy(logits.flatten(0, 1), targets.flatten()) * len(word_ids)


def inverse_document_frequency(document_counts: Tensor, documents: int) -> Tensor:
    idf = ((documents + 1) / (document_counts + 1)).log()
    # The slots stand for many different rare words.
    idf[FIRST_UNKNOWN:FIRST_WORD] = idf[FIRST_WORD:].median()
    return idf
