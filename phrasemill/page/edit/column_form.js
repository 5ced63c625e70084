// The form for one column: its kind, and whatever that kind takes.

import { element, hint, option } from "../dom.js";
import { openForm } from "./entries.js";
import { state } from "./store.js";
import { currencyOptions } from "./table.js";

export const KIND_NAMES = {
  name: "The product's name",
  text: "Text",
  list: "A list",
  number: "A number",
  money: "A price",
  measure: "A measure with a unit",
  date: "A date",
  choice: "A choice, in my words",
  flag: "Yes or no",
};

const listOf = (choices) =>
  element("select", {}, ...Object.entries(choices).map(([value, label]) => option(value, label)));
const columnList = (none) =>
  element("select", {}, option("", none), ...state.rules.columns.map(({ name }) => option(name)));

// Each key's label and its control. Those of MORE are seldom needed, and are folded away.
const SETTINGS = {
  case: [
    "Letters",
    () => listOf({ "": "As typed", lower: "lower case", title: "Title Case", upper: "UPPER CASE" }),
  ],
  currency: [
    "Currency",
    () => element("select", {}, option("", "As each cell says"), ...currencyOptions()),
  ],
  unit: ["Unit", () => element("input", { placeholder: "kg, cm, litre…" })],
  order: [
    "Order",
    () =>
      listOf({
        "": "Clear from the dates",
        dmy: "Day, month, year",
        mdy: "Month, day, year",
        ymd: "Year, month, day",
      }),
  ],
  separator: ["Mark between the items", () => element("input", { placeholder: "," })],
  decimal: [
    "Mark before the decimals",
    () => listOf({ "": "Clear from the numbers", ".": "A point: 1.5", ",": "A comma: 1,5" }),
  ],
};
const MORE = {
  currency_column: ["Column that holds the currency", () => columnList("None")],
  unit_column: ["Column that holds the unit", () => columnList("None")],
  unless_in: ["Leave it out if this column says it already", () => columnList("None")],
  missing: ["Values that mean “unknown”, one a line", () => element("textarea", { rows: 2 })],
};

function settingField(key, [label, makeControl], value = "") {
  const control = Object.assign(makeControl(), { name: key, value: [value].flat().join("\n") });
  if (control.selectedIndex < 0) control.append(Object.assign(option(value), { selected: true }));
  return element("label", {}, label, control);
}

function wordFields(kind, words, values) {
  const known = new Set(Object.keys(words).map((value) => value.toLowerCase()));
  const cells =
    kind === "flag"
      ? ["true", "false"]
      : [...Object.keys(words), ...values.filter((value) => !known.has(value.toLowerCase()))];
  const field = (cell) => {
    const control = element("input", {
      value: words[cell] ?? (kind === "flag" || known.size ? "" : cell),
    });
    control.dataset.cell = cell;
    return element(
      "label",
      { className: "pair" },
      kind === "flag" ? { true: "Yes", false: "No" }[cell] : cell,
      control,
    );
  };
  const advice =
    kind === "flag"
      ? "The words for each answer, where a sentence has this column in braces:"
      : "The words for each value:";
  return [hint(advice), ...cells.map(field)];
}

// The omission, if texts leave the column out, has the key that it needs and the values concerned.
export function openColumnForm(control, column, { needs, values: unsaid = [] } = {}) {
  const values = [...new Set([...unsaid, ...column.values])];
  const start = { ...(column.keys && column.keys.kind !== "skip" ? column.keys : column.guess) };
  if (needs === "currency")
    start.currency ??= state.rules.columns.find(({ keys }) => keys?.currency)?.keys.currency;
  const kind = Object.assign(listOf(KIND_NAMES), { value: start.kind });
  const settings = element("div");

  kind.onchange = () => {
    const takes = [...state.kinds[kind.value], "unless_in", "missing"];
    const fields = (table) =>
      takes.filter((key) => key in table).map((key) => settingField(key, table[key], start[key]));
    const words = takes.includes("words")
      ? wordFields(kind.value, (kind.value === start.kind && start.words) || {}, values)
      : [];
    const more = element("details", {}, element("summary", {}, "More"), ...fields(MORE));
    settings.replaceChildren(
      element("div", { className: "row" }, ...fields(SETTINGS)),
      ...words,
      more,
    );
  };

  function change() {
    const keys = { kind: kind.value };
    for (const { name, value, dataset } of settings.querySelectorAll("input, select, textarea")) {
      if (!value.trim() && name !== "separator") continue;
      if (name === "missing")
        keys.missing = value
          .split("\n")
          .map((cell) => cell.trim())
          .filter(Boolean);
      else if (!name) keys.words = { ...keys.words, [dataset.cell]: value.trim() };
      else if (value) keys[name] = name === "separator" ? value : value.trim();
    }
    return { do: "column", name: column.name, keys };
  }

  kind.onchange();
  const wanting = settings.querySelector(`[name="${needs}"]`);
  if (wanting)
    Object.assign(wanting, { ariaInvalid: true, oninput: () => (wanting.ariaInvalid = false) });
  openForm(control, column.name, [element("label", {}, "Kind", kind), settings], change);
}
