"""Makes up plain messages for a teacher to label, since few real ones are at hand.

    python -m benchmarks.compress_sampling OUT --seconds 90

A small language model learns the texts of `OUT/spans/`, which `benchmarks.compress_data` wrote,
and samples more of each kind but news into `OUT/messages.txt`. It wants a GPU.
"""

import argparse
import random
import time
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from benchmarks.compress_data import write_lines
from phrasemill_training.judge.spans import parse_marks

LEARNING_RATE = 2e-4
BATCH = 64
LONGEST = 72
FEWEST_WORDS = 8
TEMPERATURE = 0.9
# Finished texts leave the batch this often.
PRUNE_EVERY = 4


def learn(model: Any, rows: list[list[int]], end: int) -> None:
    """One pass, so that it takes on the manner of the texts and does not learn them by heart."""
    random.shuffle(rows)
    optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True)
    for start in range(0, len(rows), BATCH):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(
            (start + BATCH) / (10 * BATCH), 1 - start / len(rows)
        )
        batch = [torch.tensor(row) for row in rows[start : start + BATCH]]
        labels = torch.nn.utils.rnn.pad_sequence(batch, True, -100).to(model.device)
        with torch.autocast(model.device.type, torch.bfloat16, enabled=labels.is_cuda):
            loss = model(labels.where(labels >= 0, end), labels=labels, use_cache=False).loss
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
    print(f"The last batch's loss is {loss.item():.2f}", flush=True)


@torch.inference_mode()
def sample(model: Any, prompt: list[int], count: int, end: int) -> list[list[int]]:
    """Those of `count` texts that end in time."""
    texts = torch.tensor([prompt] * count, device=model.device)
    fed, cache, finished = texts, None, []
    for step in range(1, LONGEST + 1):
        output = model(fed, past_key_values=cache, use_cache=True, logits_to_keep=1)
        weights = (output.logits[:, -1] / TEMPERATURE).softmax(-1, dtype=torch.float32).cumsum(-1)
        drawn = torch.rand_like(weights[:, :1]) * weights[:, -1:]
        texts = torch.cat([texts, torch.searchsorted(weights, drawn)], 1)
        cache = output.past_key_values
        if step % PRUNE_EVERY == 0:
            is_done = (texts[:, len(prompt) :] == end).any(1)
            finished += texts[is_done, len(prompt) :].tolist()
            if is_done.all():
                break
            texts = texts[~is_done]
            cache.batch_select_indices((~is_done).nonzero()[:, 0])
        fed = texts[:, -1:]
    return [row[: row.index(end)] for row in finished]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M")
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--batch", type=int, default=16_384)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    tokenizer: Any = AutoTokenizer.from_pretrained(arguments.model)
    model: Any = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32)
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    end, prompts, rows = tokenizer.eos_token_id, [], []
    for path in sorted((arguments.out / "spans").glob("*.txt")):
        if path.stem != "news":
            prompts.append(tokenizer.encode(f"{path.stem}\n"))
            texts = [parse_marks(line)[0] for line in path.read_text("utf-8").splitlines()]
            rows += [[*prompts[-1], *ids[:LONGEST], end] for ids in tokenizer(texts)["input_ids"]]
    learn(model.train(), rows, end)
    model.eval().to(torch.bfloat16)
    messages: dict[str, None] = {}
    deadline = time.monotonic() + arguments.seconds
    while time.monotonic() < deadline:
        prompts = [*prompts[1:], prompts[0]]
        sampled = sample(model, prompts[0], arguments.batch, end)
        for text in tokenizer.backend_tokenizer.decode_batch(sampled):
            if len(text.split()) >= FEWEST_WORDS:
                messages[" ".join(text.replace("\n", "\\n").split())] = None
    write_lines(arguments.out / "messages.txt", messages)
    print(f"{len(messages):,} messages")


if __name__ == "__main__":
    main()
