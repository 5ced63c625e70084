// Each product's text beside its row, with filters. The other products are checked a slice at a time.

import { remember } from "../address.js";
import { latestOnly, post, refusal } from "../api.js";
import {
  button,
  byId,
  charCount,
  counted,
  element,
  hint,
  showOutcome,
  smallNumber,
} from "../dom.js";
import { omittedItem } from "../segments.js";
import { showOmissions } from "./columns.js";
import { events, state } from "./store.js";

const SHOWS = {
  all: "All",
  changed: "Changed",
  failed: "Failed",
  omitting: "Omit a column",
  long: "Too long",
};
const chips = {};
let listed = 0;

export const wording = () => ({
  template: byId("text-kind").value,
  seed: byId("vary").checked ? 1 : null,
});

const question = () => ({
  wording: wording(),
  view: {
    show: byId("show").value in SHOWS ? byId("show").value : "all",
    longer_than: smallNumber("longer-than") ?? 0,
    search: byId("search").value,
    page: Math.max(Number.parseInt(byId("page-number").value) || 0, 0),
  },
});

const report = (error) => {
  showOutcome(byId("preview"), error);
  // The filters stay, since one of them may be the cause.
  byId("review").hidden = !state.table;
  byId("products").hidden = Boolean(error) && !error.isOutage;
};

async function fetchPage(signal) {
  const page = await post("edit/texts", question(), signal);
  const longest = question().view.longer_than || Infinity;
  byId("products").replaceChildren(...page.rows.map((row) => productItem(row, longest)));
  byId("page-number").value = page.start / state.limits.page;
  listed = page.rows.length;
  showProgress(page);
  return page;
}

const checkRest = latestOnly(
  async (signal) => {
    while (!byId("checking").hidden) {
      const progress = await post("edit/check", question(), signal);
      showProgress(progress);
      if (listed < Math.min(state.limits.page, progress.matches - firstListed()))
        await fetchPage(signal);
    }
  },
  (error) => error && report(error),
  0,
);

const refreshPage = latestOnly(
  async (signal) => {
    await fetchPage(signal);
    checkRest();
  },
  report,
  0,
);

export async function showTexts() {
  const isReady = Boolean(state.table && state.rules);
  byId("preview").hidden = !state.rules || (!state.table && !byId("texts").hidden);
  byId("no-table").hidden = isReady;
  byId("review").hidden = !isReady;
  checkRest.cancel();
  if (isReady) await refreshPage();
  else showStatus();
}

const firstListed = () => byId("page-number").value * state.limits.page;

function showProgress({ checked, counts, matches, omissions }) {
  const isDone = checked === counts.all;
  Object.assign(byId("checking"), { hidden: isDone, max: counts.all, value: checked });
  for (const [name, chip] of Object.entries(chips)) {
    chip.ariaPressed = name === byId("show").value;
    chip.lastChild.textContent =
      counts[name].toLocaleString("en") + (isDone || name === "all" ? "" : "+");
  }
  const start = firstListed();
  const range = `${(start + 1).toLocaleString("en")} to ${(start + listed).toLocaleString("en")} of ${counted(matches, "product")}`;
  byId("page-range").textContent = listed ? range : isDone ? "No product matches." : "Looking…";
  byId("previous-page").ariaDisabled = !start;
  byId("next-page").ariaDisabled = start + state.limits.page >= matches;
  byId("previous-page").hidden = byId("next-page").hidden = matches <= state.limits.page;
  showStatus(isDone ? counts.changed : undefined);
  if (isDone) showOmissions(omissions);
}

function showStatus(changed) {
  const effect =
    changed === undefined
      ? ""
      : changed
        ? `: ${counted(changed, "text")} changed`
        : ": no text changed";
  const status = state.file?.is_saved
    ? `“${state.bundle}” has no unsaved changes`
    : `Not saved${effect}`;
  if (byId("save-status").textContent !== status) byId("save-status").textContent = status;
}

function productItem({ row, facts, text, changes, omitted, error }, longest) {
  const length = charCount(text);
  const label = hint(`Row ${row}`, text && ` · ${counted(length, "character")} `);
  if (length > longest)
    label.append(element("span", { className: "badge doubtful" }, `${length - longest} too many`));
  const stretches = changes?.map(([mark, words]) =>
    mark === "same" ? words : element(mark, {}, words),
  ) ?? [text];
  const copy = element("p", { className: "copy" }, ...stretches);
  copy.classList.toggle("rewritten", Boolean(changes?.every(([mark]) => mark !== "same")));
  const outcome = element("div", {}, label, copy);
  if (error)
    outcome.append(
      element(
        "p",
        { className: "error" },
        `${facts[0]?.[1][0] ?? "No text"}: ${refusal(error).message}`,
      ),
    );
  if (omitted.length)
    outcome.append(
      element(
        "ul",
        { className: "gaps" },
        ...omitted.map((each) => omittedItem(each.column, each)),
      ),
    );
  const cells = facts.map(([name, values]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, values.join(" / "))),
  );
  return element("li", {}, outcome, element("dl", {}, ...cells));
}

function turnTo(page) {
  byId("page-number").value = page;
  remember();
  return showTexts();
}

for (const [name, label] of Object.entries(SHOWS)) {
  chips[name] = button(`${label} `, () => {
    byId("show").value = name;
    if (name === "long" && !byId("longer-than").value) {
      byId("longer-than").value = 160;
      byId("longer-than").select();
    }
    turnTo(0);
  });
  chips[name].append(element("b"));
  byId("shows").append(chips[name]);
}
for (const id of ["longer-than", "search", "text-kind", "vary"]) byId(id).oninput = () => turnTo(0);
for (const [id, turn] of [
  ["previous-page", -1],
  ["next-page", 1],
]) {
  byId(id).onclick = async () => {
    if (byId(id).ariaDisabled === "true") return;
    await turnTo(Number(byId("page-number").value) + turn);
    byId("preview-title").focus();
  };
}
events.addEventListener("changing", checkRest.cancel);
