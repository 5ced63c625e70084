// The editable list of records. The hidden field #facts holds them once they are the person's own.

import { button, byId, element, hint, option } from "./dom.js";
import { recordTypes } from "./models.js";
import { tint, typeKey } from "./segments.js";

const STARTING_RECORDS = 6;
const list = byId("records");
let rowsMade = 0;

const knownType = (name) => recordTypes().find((type) => typeKey(type.name) === typeKey(name));
const examples = (type) =>
  [...new Set([type?.example_values, type?.closed_values].flat())].filter(Boolean);
export const exampleValue = (name) => examples(knownType(name))[0] ?? "";
const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));
const typedPair = (row) => [...row.querySelectorAll("input")].map((field) => field.value);
const isFilled = (pair) => pair.every((text) => text.trim());

function keptPairs() {
  try {
    return JSON.parse(byId("facts").value).map(([type, value]) => [`${type}`, `${value}`]);
  } catch {
    return recordTypes()
      .slice(0, STARTING_RECORDS)
      .map(({ name }) => [name, exampleValue(name)]);
  }
}

export const currentRecords = () =>
  keptPairs()
    .filter(isFilled)
    .map(([type, value]) => ({ type: type.trim(), value: value.trim() }));

function newRow([name, startingValue]) {
  const type = element("input", { className: "type", value: name, ariaLabel: "Record type" });
  const value = element("input", { value: startingValue });
  const suggestions = element("datalist", { id: `values-${++rowsMade}` });
  const gap = Object.assign(hint("Empty, so it is left out."), { id: `gap-${rowsMade}` });
  const remove = button("×", () => {
    (row.nextElementSibling?.querySelector("button") ?? byId("add-record")).focus();
    row.remove();
    changed();
  });
  const row = element("li", {}, type, value, remove, gap, suggestions);
  type.setAttribute("list", "record-types");
  value.setAttribute("list", suggestions.id);
  type.oninput = () => {
    value.ariaLabel = `Value of ${type.value}`;
    remove.ariaLabel = `Remove ${type.value}`;
    suggestions.replaceChildren(...examples(knownType(type.value)).map((each) => option(each)));
    tint(row, [type.value]);
  };
  row.oninput = () => {
    gap.hidden = isFilled(typedPair(row));
    for (const field of [type, value]) {
      field.ariaInvalid = !field.value.trim();
      field.setAttribute("aria-describedby", gap.hidden ? "" : gap.id);
    }
  };
  type.oninput();
  row.oninput();
  return row;
}

// Rows that are already right are left alone, since the person may be typing in one.
export function showRecords() {
  byId("record-types").replaceChildren(...recordTypes().map(({ name }) => option(name)));
  byId("examples-hint").hidden = Boolean(byId("facts").value);
  const pairs = keptPairs();
  if (JSON.stringify(pairs) !== JSON.stringify([...list.children].map(typedPair))) {
    list.replaceChildren(...pairs.map(newRow));
  }
  for (const row of list.children) row.querySelector("input").oninput();
}

function absent(types) {
  const present = keptPairs().map(([type]) => typeKey(type));
  return types.filter((type) => !present.includes(typeKey(type)));
}

// With no value: one that the person did not give must never be said.
export function addEmptyRecords(types) {
  const added = absent(types).map((type) => [type, ""]);
  if (added.length) byId("facts").value = JSON.stringify([...keptPairs(), ...added]);
}

// Numbers the rows as the reply's segments do, and strikes out those that no segment says.
export function markSaid(reply) {
  const said = reply.segments.flatMap((segment) => segment.record_indexes);
  const filled = [...list.children].filter((row) => isFilled(typedPair(row)));
  for (const row of list.children) {
    const index = filled.indexOf(row);
    row.dataset.records = index < 0 ? "" : index;
    row.classList.toggle("unsaid", index >= 0 && !said.includes(index));
  }
}

list.addEventListener("input", () => {
  byId("facts").value = JSON.stringify([...list.children].map(typedPair));
  byId("examples-hint").hidden = true;
});
byId("add-record").onclick = () => {
  const [next = ""] = absent(recordTypes().map((type) => type.name));
  list.append(newRow([next, ""]));
  list.lastChild.querySelector("[aria-invalid=true]").focus();
  changed();
};
