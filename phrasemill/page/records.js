// The editable list of records.

import { button, byId, element } from "./dom.js";
import { tint, typeKey } from "./segments.js";

const STARTING_RECORDS = 6;
const list = byId("records");
let knownTypes = [];
let rowsMade = 0;

const knownType = (name) => knownTypes.find((type) => typeKey(type.name) === typeKey(name));
const examples = (type) => [...new Set([type?.example_values, type?.closed_values].flat())].filter(Boolean);
export const exampleValue = (name) => examples(knownType(name))[0] ?? "";
const options = (values) => values.map((value) => element("option", { value }));
const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

function rowRecord(row) {
  const [type, value] = row.querySelectorAll("input");
  return { type: type.value.trim(), value: value.value.trim() };
}

function addRow(name, startingValue = exampleValue(name)) {
  const type = element("input", { className: "type", value: name, ariaLabel: "Record type" });
  const value = element("input", { value: startingValue });
  const suggestions = element("datalist", { id: `values-${rowsMade++}` });
  const remove = button("×", () => {
    (row.nextElementSibling?.querySelector("button") ?? byId("add-record")).focus();
    row.remove();
    changed();
  });
  const row = element("li", {}, type, value, remove, suggestions);
  type.setAttribute("list", "record-types");
  value.setAttribute("list", suggestions.id);
  type.oninput = () => {
    value.ariaLabel = `Value of ${type.value}`;
    remove.ariaLabel = `Remove ${type.value}`;
    suggestions.replaceChildren(...options(examples(knownType(type.value))));
    tint(row, [type.value]);
  };
  type.oninput();
  list.append(row);
  return row;
}

const filledRows = () => [...list.children].filter((row) => Object.values(rowRecord(row)).every(Boolean));

export const currentRecords = () => filledRows().map(rowRecord);

export function resetRecords(model) {
  knownTypes = model.record_types ?? [];
  byId("record-types").replaceChildren(...options(knownTypes.map((type) => type.name)));
  list.replaceChildren();
  for (const type of knownTypes.slice(0, STARTING_RECORDS)) addRow(type.name);
}

// Example records for those of `types` that the person has not filled in.
export function missingRecords(types) {
  const present = currentRecords().map((record) => typeKey(record.type));
  return types
    .filter((type) => !present.includes(typeKey(type)))
    .map((type) => ({ type, value: exampleValue(type) }));
}

export function addRecords(records) {
  for (const { type, value } of records) addRow(type, value);
}

// Numbers the rows as the reply's segments do, and strikes out those that no segment says.
export function markSaid(reply) {
  const said = (reply.segments ?? []).flatMap((segment) => segment.record_indexes ?? []);
  const filled = filledRows();
  for (const row of list.children) {
    const index = filled.indexOf(row);
    row.dataset.records = index < 0 ? "" : index;
    row.classList.toggle("unsaid", index >= 0 && !said.includes(index));
  }
}

byId("add-record").onclick = () => {
  const [next] = missingRecords(knownTypes.map((type) => type.name));
  addRow(next?.type ?? "").querySelector("input").focus();
  changed();
};
