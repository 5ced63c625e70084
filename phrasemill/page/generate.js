// The Generate panel.

import { step } from "./address.js";
import { call, latestOnly } from "./api.js";
import { callCard, templateEntry } from "./calls.js";
import {
  button,
  byId,
  copy,
  element,
  notify,
  showError,
  showOutcome,
  smallNumber,
  wholeNumber,
} from "./dom.js";
import { chosenGenerator, loadModels } from "./models.js";
import { currentRecords, markSaid, showRecords } from "./records.js";
import { colouredText, omittedItems, outlineTied, traceCells, typeKey } from "./segments.js";

const ALTERNATIVES_SHOWN = 3;
const MOST_ALTERNATIVES = 16;
const showCall = callCard(byId("generate-call"), "generate");
const report = (error) => showOutcome(byId("text-card"), error);
const refreshText = latestOnly(generate, report);
let shown;

// A wording is kept as its template's id, for as long as the same records are filled in.
const filledTypes = () =>
  [...new Set(currentRecords().map(({ type }) => typeKey(type)))].sort().join();

function keptWording() {
  const [id, types] = byId("wording").value.split(" ");
  return types === filledTypes() ? id : "";
}

function keepWording(id) {
  step(() => (byId("wording").value = id && `${id} ${filledTypes()}`));
  refreshText();
}

const typedRequest = () => ({
  model: byId("generator").value,
  records: currentRecords(),
  template_id: byId("template").value.trim() || undefined,
  seed: wholeNumber("seed"),
  max_chars: smallNumber("text-limit"),
});

async function generate(signal) {
  const kept = keptWording();
  byId("kept-wording").hidden = !kept;
  const request = { ...typedRequest(), ...(kept && { template_id: kept, seed: undefined }) };
  showCall(request);
  shown = await call("generate", { ...request, num_alternatives: ALTERNATIVES_SHOWN }, signal);
  byId("text").replaceChildren(...colouredText(shown, request.records));
  byId("trace").replaceChildren(...traceCells(shown, request.records));
  byId("omitted").replaceChildren(...omittedItems(shown));
  byId("alternatives").replaceChildren(...shown.alternatives.map(alternativeItem));
  byId("alternatives-title").hidden = !shown.alternatives.length;
  markSaid(shown);
  outlineTied();
  if (shown.model_version === chosenGenerator().version) return;
  await loadModels();
  showRecords();
}

function alternativeItem({ text, template_id: id }) {
  const use = button("Use", () => {
    byId("another-wording").focus({ preventScroll: true });
    keepWording(id);
  });
  return element("li", {}, element("span", {}, text), use);
}

// Goes round the template's own wordings or, if it has only one, the model's.
const findAnother = latestOnly(async (signal) => {
  const request = { ...typedRequest(), num_alternatives: MOST_ALTERNATIVES };
  const templates = request.template_id ? [request.template_id, undefined] : [undefined];
  for (const template_id of templates) {
    const reply = await call("generate", { ...request, template_id }, signal);
    const wordings = [reply, ...reply.alternatives];
    const next =
      wordings[(wordings.findIndex(({ text }) => text === shown.text) + 1) % wordings.length];
    if (wordings.length > 1 || (!template_id && next.text !== shown.text))
      return keepWording(next.template_id);
  }
  notify("There is no other wording for these records");
}, report);

export function forgetWording(template = "") {
  byId("template").value = template;
  byId("seed").value = byId("wording").value = "";
  byId("replaced").replaceChildren();
}

export function refreshGenerate() {
  showRecords();
  refreshText();
}

function replacementItem({ sentence, replacement, reason }) {
  const outcome = replacement ? `was replaced by “${replacement}”` : "was left out";
  return element("li", {}, element("b", {}, `“${sentence}” `), `${outcome}: ${reason}`);
}

const findTemplate = latestOnly(
  async (signal) => {
    const request = {
      model: byId("generator").value,
      records: currentRecords(),
      text: byId("example").value,
    };
    const reply = await call("segment", request, signal);
    step(() => forgetWording(reply.template_id));
    byId("replaced").replaceChildren(...reply.replaced.map(replacementItem));
    refreshText();
  },
  (error) => showError(byId("example-error"), error),
);

for (const id of ["records", "text-limit"]) byId(id).oninput = refreshText;
byId("template").oninput = byId("seed").oninput = () => {
  byId("wording").value = "";
  refreshText();
};
byId("clear-template").onclick = () => {
  step(forgetWording);
  refreshText();
};
byId("release-wording").onclick = () => {
  byId("clear-template").focus({ preventScroll: true });
  keepWording("");
};
byId("another-wording").onclick = findAnother;
byId("copy-text").onclick = () => copy(shown.text);
byId("copy-entry").onclick = () => copy(templateEntry(shown.template_id));
byId("example-form").onsubmit = (event) => {
  event.preventDefault();
  findTemplate();
};
