// The Templates panel: browse, filter, try and compare.

import { call, latestOnly } from "./api.js";
import { templateEntry } from "./calls.js";
import { button, byId, copy, element, showError } from "./dom.js";
import { pinTemplate } from "./generate.js";
import { addRecords, currentRecords, exampleValue, missingRecords } from "./records.js";
import { colouredText, segmentCell } from "./segments.js";

const SHOWN_AT_FIRST = 20;
const FETCHED_AT_ONCE = 200;
const compared = new Map();
let wanted = SHOWN_AT_FIRST;
let fetched;

const report = (error) => showError(byId("templates-error"), error);
const refreshList = latestOnly(listTemplates, report);
const refreshComparison = latestOnly(compareTemplates, report);
const title = (template) => template.name || "Unnamed";

function matchesFilter(template) {
  const phrases = (template.parts ?? []).flatMap((part) => part.phrases ?? []);
  const text = [template.name, template.pattern, template.record_types, phrases].flat().join("\n");
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

async function listTemplates(signal) {
  const types = byId("fitting").checked ? currentRecords().map((record) => record.type) : [];
  const request = { model: byId("generator").value, record_types: types, page_size: FETCHED_AT_ONCE };
  const query = JSON.stringify(request);
  if (fetched?.query !== query) fetched = { query, templates: [], token: "", complete: false };
  const matches = fetched.templates.filter(matchesFilter);
  while (matches.length <= wanted && !fetched.complete) {
    const page = await call("list-templates", { ...request, page_token: fetched.token }, signal);
    fetched.templates.push(...(page.templates ?? []));
    matches.push(...(page.templates ?? []).filter(matchesFilter));
    fetched.token = page.next_page_token;
    fetched.complete = !fetched.token;
  }
  const listed = matches.slice(0, wanted);
  byId("template-list").replaceChildren(...listed.map(templateCard));
  byId("more-templates").hidden = matches.length <= wanted;
  byId("template-count").textContent = listed.length
    ? `${listed.length} shown, commonest first. Each box is a segment with its usual phrases.`
    : "No stored template matches. Generate composes one where none fits.";
}

function templateCard(template) {
  const count = template.count ?? 0;
  const usage = count ? `${count.toLocaleString("en")} example${count === 1 ? "" : "s"}` : "";
  const heading = element("h3", {}, title(template), element("span", { className: "hint" }, usage));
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
    element("p", { className: "pattern" }, template.pattern ?? ""),
    element("ol", { className: "segments" }, ...(template.parts ?? []).map(partCell)),
  );
}

// A part that copies a value has no phrases, so it shows an example.
function partCell({ record_types: types = [], phrases = [] }) {
  const cell = segmentCell(types, phrases);
  const example = (type) => element("span", { className: "example" }, exampleValue(type));
  if (!phrases.length) cell.append(...types.map(example));
  return cell;
}

function tryTemplate(template) {
  addRecords(missingRecords(template.record_types ?? []));
  pinTemplate(template.name || template.id);
  byId("generate-tab").click();
  byId("generate-tab").focus();
}

async function compareTemplates(signal) {
  const items = [];
  for (const template of [...compared.values()]) items.push(await comparedItem(template, signal));
  signal.throwIfAborted();
  byId("compared").replaceChildren(...items);
  byId("comparison").hidden = !items.length;
}

async function comparedItem(template, signal) {
  const borrowed = missingRecords(template.record_types ?? []);
  const records = [...currentRecords(), ...borrowed];
  const request = { model: byId("generator").value, records, template_id: template.id };
  const item = element("li", {}, element("b", {}, title(template)));
  try {
    const reply = await call("generate", request, signal);
    const names = (list) => list.map((record) => record.type).join(", ");
    const omitted = (reply.omitted ?? []).map((omission) => omission.record);
    const notes = [
      omitted.length ? `Omits ${names(omitted)}.` : "",
      borrowed.length ? `Uses an example value for ${names(borrowed)}.` : "",
    ];
    item.append(
      element("p", { className: "result" }, ...colouredText(reply, records)),
      element("p", { className: "hint" }, notes.join(" ")),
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

byId("filter").oninput = byId("fitting").onchange = () => {
  wanted = SHOWN_AT_FIRST;
  refreshList();
};
byId("more-templates").onclick = async () => {
  const firstNew = wanted;
  wanted += SHOWN_AT_FIRST;
  await refreshList();
  byId("template-list").children[firstNew]?.querySelector("input").focus();
};
byId("clear-comparison").onclick = () => {
  forgetComparison();
  refreshTemplates();
  byId("filter").focus();
};
