"""Starts the word embeddings from a GloVe file or from a Hugging Face model's input layer."""

import gzip
from pathlib import Path

import torch
from torch import Tensor

from phrasemill_core.compression.vocabulary import FIRST_WORD, Vocabulary
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.seq3.network import Seq3

SCALE = 0.3


def load_embeddings(model: Seq3, vocabulary: Vocabulary, source: str) -> None:
    """Words that `source` lacks keep their random start."""
    read = _read_glove if Path(source).is_file() else _read_hugging_face
    vectors = read(source, vocabulary)
    if len(vectors) < 2:
        raise InvalidArgumentError(f"{source} has none of the training words", field="embeddings")
    table = model.encoder.words.weight
    fitted = _fit_width(torch.stack(list(vectors.values())), table.shape[1])
    with torch.no_grad():
        table[list(vectors), : fitted.shape[1]] = fitted
        model.prior.words.weight.copy_(model.output_table())


def _fit_width(vectors: Tensor, width: int) -> Tensor:
    """The first `width` principal components, at the scale of the random start."""
    centred = vectors - vectors.mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :width]
    reduced: Tensor = centred @ axes
    return reduced * (SCALE / reduced.std())


def _read_glove(source: str, vocabulary: Vocabulary) -> dict[int, Tensor]:
    vectors = {}
    opener = gzip.open if source.endswith(".gz") else open
    try:
        with opener(source, "rt", encoding="utf-8") as file:
            for line in file:
                word, _, numbers = line.partition(" ")
                if word in vocabulary.ids:
                    vectors[vocabulary.ids[word]] = torch.tensor(list(map(float, numbers.split())))
        if len({len(vector) for vector in vectors.values()}) > 1:
            raise ValueError("its vectors differ in size")
    except (OSError, ValueError) as error:
        raise InvalidArgumentError(
            f"{source} is not a GloVe file: {error}", field="embeddings"
        ) from error
    return vectors


def _read_hugging_face(source: str, vocabulary: Vocabulary) -> dict[int, Tensor]:
    from transformers import AutoModel, AutoTokenizer

    try:
        tokeniser = AutoTokenizer.from_pretrained(source)
        table = AutoModel.from_pretrained(source, use_safetensors=True).get_input_embeddings()
    except (OSError, ValueError) as error:
        raise InvalidArgumentError(
            f"{source} is neither a file nor a Hugging Face model that loads", field="embeddings"
        ) from error
    pieces = tokeniser(vocabulary.words, add_special_tokens=False)["input_ids"]
    weight = table.weight.detach().float()
    return {index: weight[ids].mean(0) for index, ids in enumerate(pieces, FIRST_WORD) if ids}
