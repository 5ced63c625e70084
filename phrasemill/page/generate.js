// The Generate panel.

import { call, latestOnly } from "./api.js";
import { callCard, templateEntry } from "./calls.js";
import { button, byId, copy, element, showError, wholeNumber } from "./dom.js";
import { currentRecords, markSaid, resetRecords } from "./records.js";
import { colouredText, omittedItems, outlineTied, traceCells } from "./segments.js";

const ALTERNATIVES = 3;
const showCall = callCard(byId("generate-call"), "generate");
let shown;

export const refreshText = latestOnly(generate, (error) => {
  showError(byId("generate-error"), error);
  byId("generate-result").hidden = Boolean(error);
  byId("copy-text").disabled = byId("copy-entry").disabled = Boolean(error);
});

async function generate(signal) {
  const maxChars = wholeNumber("text-limit");
  const request = {
    model: byId("generator").value,
    records: currentRecords(),
    template_id: byId("template").value.trim() || undefined,
    seed: wholeNumber("seed"),
    max_chars: maxChars && Number(maxChars),
  };
  showCall(request);
  shown = await call("generate", { ...request, num_alternatives: ALTERNATIVES }, signal);
  byId("text").replaceChildren(...colouredText(shown, request.records));
  byId("trace").replaceChildren(...traceCells(shown, request.records));
  byId("omitted").replaceChildren(...omittedItems(shown));
  byId("alternatives").replaceChildren(...(shown.alternatives ?? []).map(alternativeItem));
  byId("alternatives-title").hidden = !shown.alternatives?.length;
  markSaid(shown);
  outlineTied();
}

function alternativeItem({ text, template_id: id }) {
  const use = button("Use", () => {
    pinTemplate(id);
    byId("clear-template").focus({ preventScroll: true });
  });
  return element("li", {}, element("span", {}, text), use);
}

export function pinTemplate(id) {
  byId("template").value = id;
  byId("seed").value = "";
  refreshText();
}

export function resetGenerate(model) {
  resetRecords(model);
  pinTemplate("");
}

const findTemplate = latestOnly(
  async (signal) => {
    const model = byId("generator").value;
    const request = { model, records: currentRecords(), text: byId("example").value };
    pinTemplate((await call("segment", request, signal)).template_id);
  },
  (error) => showError(byId("example-error"), error),
);

for (const id of ["records", "template", "seed", "text-limit"]) byId(id).oninput = refreshText;
byId("clear-template").onclick = () => pinTemplate("");
byId("copy-text").onclick = () => copy(shown.text);
byId("copy-entry").onclick = () => copy(templateEntry(shown.template_id));
byId("next-seed").onclick = () => {
  byId("seed").value = (Number.parseInt(byId("seed").value) || 0) + 1;
  refreshText();
};
byId("example-form").onsubmit = (event) => {
  event.preventDefault();
  findTemplate();
};
