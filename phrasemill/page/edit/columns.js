// The Columns panel, and the notices about columns that texts leave out.

import { button, byId, counted, element, keepingFocus } from "../dom.js";
import { tint, typeKey } from "../segments.js";
import { goTo } from "../tabs.js";
import { omissionWords } from "../words.js";
import { KIND_NAMES, openColumnForm } from "./column_form.js";
import { action, editAction, entry } from "./entries.js";
import { state } from "./store.js";

const VALUES_SHOWN = 4;
let omissions = [];

const leftOut = (omission) =>
  `left out of ${counted(omission.count, "text")}: ${omissionWords(omission)}.`;

function summary({ keys }) {
  if (!keys) return "As learned or typed";
  const detail = keys.currency ?? keys.unit ?? (keys.case && `${keys.case} case`);
  return KIND_NAMES[keys.kind] + (detail ? `, ${detail}` : "");
}

function columnItem(column) {
  const { name, values, is_said: isSaid, why_not: whyNot } = column;
  const title = element("span", { className: "slot" }, name);
  const isBlank = state.table && !isSaid && !values.length && !column.keys;
  const about = isSaid ? summary(column) : isBlank ? "empty, or differs between variants" : whyNot;
  const content = [
    element(
      "p",
      {},
      isSaid ? tint(title, [name]) : title,
      " ",
      element("span", { className: "hint" }, about),
    ),
    element("p", { className: "hint values" }, values.slice(0, VALUES_SHOWN).join(" · ")),
  ];
  const omission = omissions.find((each) => typeKey(each.column) === typeKey(name));
  if (omission && isSaid)
    content.push(element("p", { className: "gaps" }, `It is ${leftOut(omission)}`));
  const change = action(isSaid ? "Change" : "Say it", name, name, () =>
    openColumnForm(change, column, omission),
  );
  const skip = editAction(
    "Skip",
    name,
    name,
    { do: "column", name, keys: { kind: "skip" } },
    `${name} is skipped, and taken out of the sentences`,
  );
  const canSkip = isSaid && column.keys?.kind !== "name";
  // The focus follows a column from one list to the other.
  change.dataset.focus = `column ${name}`;
  return entry(name, content, canSkip ? [change, skip] : isBlank ? [] : [change]);
}

export function showColumns() {
  const { columns } = state.rules;
  const skipped = columns.filter((column) => !column.is_said);
  keepingFocus(() => {
    byId("said-columns").replaceChildren(
      ...columns.filter((column) => column.is_said).map(columnItem),
    );
    byId("skipped-columns").replaceChildren(...skipped.map(columnItem));
  });
  byId("skipped-card").hidden = !skipped.length;
}

function notice(omission) {
  const isUnplaced = omission.reason === "REASON_NOT_IN_TEMPLATE";
  const mend = button(isUnplaced ? "See the sentences" : "Set it right", () => {
    goTo(isUnplaced ? "sentences" : "columns");
    const items = isUnplaced ? [] : [...byId("columns").querySelectorAll("[data-entry]")];
    items
      .find((item) => typeKey(item.dataset.entry) === typeKey(omission.column))
      ?.querySelector("button")
      .click();
  });
  return element(
    "li",
    {},
    element("span", {}, element("b", {}, omission.column), ` is ${leftOut(omission)}`),
    mend,
  );
}

export function showOmissions(latest) {
  if (JSON.stringify(latest) === JSON.stringify(omissions)) return;
  omissions = latest;
  const mendable = omissions.filter(({ reason }) => reason !== "REASON_NO_VALUE");
  byId("column-notices").replaceChildren(...mendable.map(notice));
  if (!byId("columns").hidden) showColumns();
}
