// The Templates panel: browse, filter, try and compare.

import { call, latestOnly } from "./api.js";
import { templateEntry } from "./calls.js";
import { button, byId, copy, counted, element, hint, showOutcome } from "./dom.js";
import { forgetWording } from "./generate.js";
import { addEmptyRecords, currentRecords, exampleValue } from "./records.js";
import { colouredText, segmentCell } from "./segments.js";
import { goTo } from "./tabs.js";

const PAGE_SIZE = 20;
const list = byId("template-list");
const compared = new Map();
// Of the page to fetch next. Empty starts the list anew.
let pageToken = "";

const report = (error) => showOutcome(byId("template-results"), error);
const fetchPage = latestOnly(listTemplates, report);
const refreshComparison = latestOnly(compareTemplates, (error) => error && report(error));
const title = (template) => template.name || "Unnamed";

async function listTemplates(signal) {
  const request = {
    model: byId("generator").value,
    record_types: byId("fitting").checked ? currentRecords().map((record) => record.type) : [],
    containing: byId("filter").value.trim(),
    page_size: PAGE_SIZE,
    page_token: pageToken,
  };
  const page = await call("list-templates", request, signal);
  const cards = page.templates.map(templateCard);
  list.replaceChildren(...(pageToken ? list.children : []), ...cards);
  if (pageToken) cards[0]?.querySelector("input").focus();
  pageToken = page.next_page_token;
  byId("more-templates").hidden = !pageToken;
  byId("template-count").textContent = list.children.length
    ? `${list.children.length} of ${counted(page.total, "template")}, commonest first. Each box is a segment with its usual phrases.`
    : "No template matches.";
}

function refreshList() {
  pageToken = "";
  byId("more-templates").hidden = true;
  fetchPage();
}

function templateCard(template) {
  const usage = template.count ? counted(template.count, "example") : "";
  const heading = element("h2", {}, title(template), element("span", { className: "hint" }, usage));
  const compare = element("input", { type: "checkbox", checked: compared.has(template.id) });
  compare.onchange = () => {
    if (compare.checked) compared.set(template.id, template);
    else compared.delete(template.id);
    refreshComparison();
  };
  const actions = [
    element("label", { className: "inline" }, compare, "Compare"),
    button("Try", () => tryTemplate(template)),
    button("Copy templates.yaml entry", () => copy(templateEntry(template.id))),
  ];
  return element(
    "li",
    { className: "card" },
    element("div", { className: "title-row" }, heading, ...actions),
    element("p", { className: "pattern" }, template.pattern),
    element("ol", { className: "segments" }, ...template.parts.map(partCell)),
  );
}

// A part that copies a value has no phrases, so it shows an example.
function partCell({ record_types: types, phrases }) {
  const cell = segmentCell(types, phrases);
  const example = (type) => element("span", { className: "example" }, exampleValue(type));
  if (!phrases.length) cell.append(...types.map(example));
  return cell;
}

function tryTemplate(template) {
  goTo("generate", () => {
    addEmptyRecords(template.record_types);
    forgetWording(template.name || template.id);
  });
  byId("records").querySelector("[aria-invalid=true]")?.focus();
}

async function compareTemplates(signal) {
  const items = [];
  for (const template of [...compared.values()]) items.push(await comparedItem(template, signal));
  signal.throwIfAborted();
  byId("compared").replaceChildren(...items);
  byId("comparison").hidden = !items.length;
}

async function comparedItem(template, signal) {
  const records = currentRecords();
  const request = { model: byId("generator").value, records, template_id: template.id };
  const item = element("li", {}, element("b", {}, title(template)));
  try {
    const reply = await call("generate", request, signal);
    const omitted = reply.omitted.map((omission) => omission.record.type).join(", ");
    item.append(
      element("p", { className: "result" }, ...colouredText(reply, records)),
      hint(omitted && `Omits ${omitted}.`),
    );
  } catch (error) {
    item.append(element("p", { className: "error" }, error.message));
  }
  return item;
}

export function refreshTemplates() {
  refreshList();
  refreshComparison();
}

export function forgetComparison() {
  compared.clear();
}

byId("filter").oninput = byId("fitting").onchange = refreshList;
byId("more-templates").onclick = fetchPage;
byId("clear-comparison").onclick = () => {
  forgetComparison();
  refreshTemplates();
  byId("filter").focus();
};
