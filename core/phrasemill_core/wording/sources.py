"""Writes words and slots as a sentence of `templates.yaml` has them."""

import re


def escaped(words: str) -> str:
    return re.sub(r"[][(){}|\\]", r"\\\g<0>", words)


def slot_source(column: str, form: str = "") -> str:
    return "{" + re.sub(r"[{}\\]", r"\\\g<0>", column) + f":{form}" * bool(form) + "}"
