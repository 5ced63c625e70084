"""The peer in speed benchmarks: t5-small in int8 on CTranslate2, greedy, on one core."""

from pathlib import Path

import ctranslate2
from transformers import AutoTokenizer

MODEL = "google-t5/t5-small"


class Peer:
    def __init__(self, cache: Path) -> None:
        if not (cache / "model.bin").is_file():
            converter = ctranslate2.converters.TransformersConverter(MODEL)
            converter.convert(str(cache), quantization="int8", force=True)
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._translator = ctranslate2.Translator(
            str(cache), compute_type="int8", inter_threads=1, intra_threads=1
        )

    def length_of(self, text: str) -> int:
        return len(self._tokenizer.tokenize(text))

    def write(self, prompt: str, length: int) -> str:
        """Decodes exactly `length` tokens, so that both sides write equally much."""
        source = [*self._tokenizer.tokenize(prompt), "</s>"]
        (result,) = self._translator.translate_batch(
            [source], beam_size=1, min_decoding_length=length, max_decoding_length=length
        )
        return str(self._tokenizer.convert_tokens_to_string(result.hypotheses[0]))
