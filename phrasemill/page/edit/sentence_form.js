// The form for one sentence, which shows how it reads while it is typed.

import { latestOnly, post } from "../api.js";
import { button, counted, element, hint, option, showError } from "../dom.js";
import { tint } from "../segments.js";
import { openForm } from "./entries.js";
import { state } from "./store.js";

const TYPING_PAUSE_MS = 300;

export const sampleLine = (label, text) =>
  element("p", { className: "sample" }, element("span", {}, label), text);

export function sampleLines({ tried, fits, uses, samples }, isSpoken = true) {
  if (!tried) return [];
  const products = counted(tried, "product") + (tried < state.table.products ? " tried" : "");
  const isCrowdedOut = fits && isSpoken ? ", but other sentences come first" : "";
  const share = uses
    ? `Used for ${uses} of ${products}.`
    : `It fits ${fits || "none"} of ${products}${isCrowdedOut}.`;
  return [...samples.map(({ row, text }) => sampleLine(`Row ${row}`, text)), hint(share)];
}

function slotButtons(field) {
  const insert = (name) => {
    field.setRangeText(
      `{${name.replace(/[{}\\]/g, "\\$&")}}`,
      field.selectionStart,
      field.selectionEnd,
      "end",
    );
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const said = state.rules.columns.filter((column) => column.is_said);
  const buttons = said.map(({ name }) =>
    tint(
      button(name, () => insert(name), { className: "slot" }),
      [name],
    ),
  );
  return element(
    "div",
    { className: "slots", role: "group", ariaLabel: "Put in a column" },
    ...buttons,
  );
}

// The first condition can be changed here. Any others stay as they are.
function conditionFields(when) {
  const [[name, cells] = ["", []], ...others] = Object.entries(when);
  const names = new Set([
    ...state.rules.columns.filter((each) => each.is_said).map((each) => each.name),
    name,
  ]);
  const column = element(
    "select",
    {},
    option("", "Always"),
    ...[...names].filter(Boolean).map((each) => option(each, `If ${each} is…`)),
  );
  const values = element("input", { value: cells.join(" | "), placeholder: "yes, or red | blue" });
  const valuesField = element("label", {}, "Value", values);
  column.value = name;
  column.onchange = () => (valuesField.hidden = !column.value);
  column.onchange();
  const typed = () => (column.value ? [[column.value, values.value.split(" | ")]] : []);
  return [
    element("div", { className: "row" }, element("label", {}, "Say it", column), valuesField),
    () => Object.fromEntries([...typed(), ...others]),
  ];
}

// `editFor` gives the edit for a sentence as it is typed. `removal` is the edit that deletes it.
export function openSentenceForm(control, key, start, editFor, removal) {
  const field = element("textarea", { rows: 3, value: start.say });
  const [condition, when] = conditionFields(start.when);
  const preview = element("div", { className: "reading", role: "status" });
  const change = () => editFor({ say: field.value, when: when() });
  const fields = [
    element("label", {}, "Sentence", field),
    slotButtons(field),
    hint(
      "{Column} says its value. [Words with a {Column}] are said only if it is filled. (This|That) gives a choice of words.",
    ),
    condition,
    preview,
  ];
  const extras = removal ? [button("Delete", () => apply(removal), { className: "danger" })] : [];
  const { form, problem, apply } = openForm(control, key, fields, change, extras);
  const tryOut = latestOnly(
    async (signal) =>
      preview.replaceChildren(
        ...sampleLines(await post("edit/preview", { edit: change() }, signal)),
      ),
    (error) => {
      showError(problem, error);
      field.ariaInvalid = Boolean(error);
      if (error) preview.replaceChildren();
    },
    TYPING_PAUSE_MS,
  );
  form.oninput = tryOut;
  if (start.say) tryOut();
  form.addEventListener("submit", tryOut.cancel);
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
}
