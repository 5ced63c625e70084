// The Compress panel.

import { call, latestOnly } from "./api.js";
import { callCard } from "./calls.js";
import { byId, copy, cutAt, element, showError, wholeNumber } from "./dom.js";

const showCall = callCard(byId("compress-call"), "compress");
const wordCount = (text) => text.split(/\s+/).filter(Boolean).length;
const charCount = (text) => Array.from(text).length;

export const refreshShortText = latestOnly(compress, (error) => {
  showError(byId("compress-error"), error);
  byId("compress-result").hidden = byId("copy-short-text").disabled = Boolean(error);
});

async function compress(signal) {
  const sentence = byId("sentence").value;
  const keep = byId("keep").value.split("\n").map((phrase) => phrase.trim()).filter(Boolean);
  const maxChars = wholeNumber("sentence-limit");
  const request = {
    model: byId("compressor").value,
    sentence,
    ratio: byId("ratio").valueAsNumber,
    max_chars: maxChars && Number(maxChars),
    keep: keep.length ? keep : undefined,
    mode: byId("mode").value || undefined,
  };
  showCall(request);
  const { text = "", kept = [] } = await call("compress", request, signal);
  byId("short-text").textContent = text;
  byId("struck").replaceChildren(...cutAt(sentence, kept).flatMap(strikeIfDropped));
  byId("lengths").textContent =
    `${wordCount(text)} of ${wordCount(sentence)} words, ` +
    `${charCount(text)} of ${charCount(sentence)} characters`;
}

function strikeIfDropped([text, keptSpan]) {
  const words = text.trim();
  if (keptSpan || !words) return [text];
  const start = text.indexOf(words);
  return [text.slice(0, start), element("del", {}, words), text.slice(start + words.length)];
}

function showRatio() {
  byId("ratio-value").value = byId("ratio").valueAsNumber.toFixed(2);
}

showRatio();
byId("ratio").oninput = showRatio;
byId("compress").oninput = refreshShortText;
byId("copy-short-text").onclick = () => copy(byId("short-text").textContent);
