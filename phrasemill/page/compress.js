// The Compress panel, for one message or a column of them.

import { call, latestOnly, refusal } from "./api.js";
import { callCard } from "./calls.js";
import { measures, smsParts, struckThrough, TRUSTED } from "./cuts.js";
import { button, byId, copy, counted, element, hint, showOutcome, smallNumber } from "./dom.js";

const ALTERNATIVES = 3;
const BATCH = 8;
const MOST_MESSAGES = 2000;
const showCall = callCard(byId("compress-call"), "compress");
const report = (error) => showOutcome(byId("short-card"), error);
const lines = (id) =>
  byId(id)
    .value.split("\n")
    .map((line) => line.trim());
let copied = "";

const compress = latestOnly(
  (signal) => (byId("as-column").checked ? compressColumn : compressOne)(signal),
  report,
);

export function refreshShortText() {
  const isColumn = byId("as-column").checked;
  // A length is the budget by itself. Beside the slider, the smaller of the two would win.
  const hasLength = Boolean(byId("sentence-limit").value.trim() || byId("sms-limit").value.trim());
  byId("ratio").disabled = hasLength;
  byId("ratio-value").value = hasLength
    ? "is not used, since a length is set"
    : `${Math.round(byId("ratio").value * 100)}%`;
  byId("sentence-label").textContent = isColumn ? "Messages" : "Message";
  byId("copy-short-text").textContent = isColumn ? "Copy the column" : "Copy text";
  byId("one-message").hidden = isColumn;
  byId("many-messages").hidden = !isColumn;
  compress();
}

function requestFor(sentence, keep = lines("keep").filter(Boolean)) {
  return {
    model: byId("compressor").value,
    sentence,
    ratio: byId("ratio").disabled ? undefined : byId("ratio").valueAsNumber,
    max_chars: smallNumber("sentence-limit"),
    max_sms_parts: smallNumber("sms-limit"),
    keep: keep.length ? keep : undefined,
    mode: byId("mode").value || undefined,
    style: byId("style").value || undefined,
  };
}

async function compressOne(signal) {
  const message = byId("sentence").value;
  const request = requestFor(message);
  showCall(request);
  const reply = await call("compress", { ...request, num_alternatives: ALTERNATIVES }, signal);
  const [parts, ...otherParts] = await smsParts(
    [reply, ...reply.alternatives].map(({ text }) => text),
    signal,
  );
  byId("short-text").textContent = copied = reply.text;
  byId("lengths").replaceChildren(...measures(message, reply, parts));
  byId("struck").replaceChildren(...struckThrough(message, reply.kept));
  const item = (other, index) =>
    element(
      "li",
      {},
      element(
        "div",
        {},
        element("span", {}, other.text),
        hint(...measures(message, other, otherParts[index])),
      ),
      button("Copy", () => copy(other.text)),
    );
  byId("short-alternatives").replaceChildren(...reply.alternatives.map(item));
  byId("short-alternatives-title").hidden = !reply.alternatives.length;
}

async function compressColumn(signal) {
  const messages = lines("sentence");
  const places = [...messages.keys()].filter((place) => messages[place]);
  if (places.length > MOST_MESSAGES)
    throw new Error(`This page takes up to ${counted(MOST_MESSAGES, "message")}.`);
  const replies = [];
  const keep = lines("keep").filter(Boolean);
  const requestAt = (place) =>
    requestFor(
      messages[place],
      keep.filter((phrase) => messages[place].includes(phrase)),
    );
  showCall(requestAt(places[0] ?? 0));
  if (!places.length) byId("messages").replaceChildren();
  for (let done = 0; done < places.length; done += BATCH) {
    const batch = places.slice(done, done + BATCH);
    const { results } = await call("batch-compress", { requests: batch.map(requestAt) }, signal);
    const parts = await smsParts(
      results.map(({ response }) => response?.text ?? ""),
      signal,
    );
    if (!done) byId("messages").replaceChildren();
    batch.forEach((place, index) => {
      replies[place] = results[index].response;
      byId("messages").append(messageItem(place, messages[place], results[index], parts[index]));
    });
    report(null);
    byId("copy-short-text").disabled = true;
    byId("message-count").textContent =
      `${done + batch.length} of ${counted(places.length, "message")} so far…`;
  }
  const answered = replies.filter(Boolean);
  const doubtful = answered.filter(({ confidence }) => confidence < TRUSTED).length;
  byId("message-count").textContent =
    `${counted(places.length, "message")}: ${doubtful} to read before use, ${places.length - answered.length} refused.`;
  // Line for line, to be pasted beside the column, where no text may turn into a formula.
  copied = messages
    .map((_, place) => (replies[place]?.text ?? "").replace(/^[=+@-]/, "'$&").replaceAll("\t", " "))
    .join("\n");
}

function messageItem(place, message, { response, error }, parts) {
  const struck = element(
    "p",
    { className: "struck" },
    ...(response ? struckThrough(message, response.kept) : [message]),
  );
  const outcome = response
    ? [
        element("p", { className: "copy" }, response.text),
        hint(...measures(message, response, parts)),
      ]
    : [element("p", { className: "error" }, refusal(error).message)];
  return element("li", {}, hint(`Line ${place + 1}`), struck, ...outcome);
}

byId("compress").oninput = ({ target }) => target.matches("[data-kept]") && refreshShortText();
byId("copy-short-text").onclick = () => copy(copied);
