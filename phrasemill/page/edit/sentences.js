// The Sentences panel: the editor's own, the learned, the suggested and the banned.

import { latestOnly, post } from "../api.js";
import { byId, counted, element, hint, keepingFocus, showError } from "../dom.js";
import { tint } from "../segments.js";
import { asSentence } from "../words.js";
import { action, editAction, entry } from "./entries.js";
import { openSentenceForm, sampleLine, sampleLines } from "./sentence_form.js";
import { edit, events, state } from "./store.js";

const SHOWN_AT_ONCE = 10;
const most = { suggested: SHOWN_AT_ONCE, used: SHOWN_AT_ONCE, banned: SHOWN_AT_ONCE };
const FORMS = { lowest: "the lowest", one: "if one", or: "joined by “or”", several: "if several" };

const itemOf = ({ say, when }) => ({ say, when });
const keyOf = (card) => JSON.stringify(itemOf(card));
const banning = (kind, item, isBanned) => ({ do: "ban", kind, item, is_banned: isBanned });

function wordsOf({ say, when }) {
  const pieces = say.split(/(\\.|\{(?:\\.|[^{}\\])*\}|[[\]()|])/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith("\\")) return piece.slice(1);
    if (piece.length === 1) return element("span", { className: "mark" }, piece);
    const [, column, form] = piece.match(/^\{(.*?)(?::(lowest|one|or|several))?\}$/s);
    return tint(
      element(
        "span",
        { className: "slot" },
        column,
        element("small", {}, form ? ` ${FORMS[form]}` : ""),
      ),
      [column],
    );
  });
  const spelled = (cell) => ({ true: "yes", false: "no" })[cell] ?? cell;
  const tests = Object.entries(when).map(
    ([name, cells]) => `${name} is ${cells.map(spelled).join(" or ")}`,
  );
  const condition = tests.length
    ? [" ", element("span", { className: "badge" }, `if ${tests.join(" and ")}`)]
    : [];
  return element("p", { className: "wording" }, ...pieces, ...condition);
}

function evidence(card) {
  const { count, reason, examples } = card;
  const lines = sampleLines(card, card.is_spoken);
  if (!count) return lines;
  const sources = element(
    "details",
    { open: !card.is_spoken && !card.is_banned },
    element("summary", {}, `From ${counted(count, "example")} of your copy`),
    hint(card.is_banned ? "" : asSentence(reason)),
    ...examples.map(({ row, text }) => sampleLine(`Example row ${row}`, text)),
  );
  return [...lines, sources];
}

function sentenceItem(card, buttons) {
  return entry(keyOf(card), [wordsOf(card), ...evidence(card)], buttons);
}

const editButton = (label, card, change) => editAction(label, keyOf(card), card.say, change);

function rewordButton(card, editFor, removal) {
  const control = action("Reword", keyOf(card), card.say, () =>
    openSentenceForm(control, keyOf(card), card, editFor, removal),
  );
  return control;
}

function ownItem(card, index, cards) {
  const old = itemOf(card);
  const move = (label, arrow, neighbour) => {
    const control = editButton(label, card, { do: "move", old, past: itemOf(neighbour ?? card) });
    return Object.assign(control, { textContent: arrow, title: label, ariaDisabled: !neighbour });
  };
  return sentenceItem(card, [
    rewordButton(card, (sentence) => ({ do: "reword", old, sentence }), { do: "remove", old }),
    editButton("Ban", card, banning("templates", card.name, true)),
    move("Move up", "↑", cards[index - 1]),
    move("Move down", "↓", cards[index + 1]),
  ]);
}

function learnedItem(card, isUsed) {
  const approve = editButton("Approve", card, { do: "add", sentence: itemOf(card) });
  approve.classList.toggle("primary", !isUsed);
  const replaces = (sentence) => (keyOf(sentence) === keyOf(card) ? "" : card.name);
  return sentenceItem(card, [
    approve,
    rewordButton(card, (sentence) => ({ do: "add", sentence, replaces: replaces(sentence) })),
    editButton("Ban", card, banning("templates", card.name, true)),
  ]);
}

function bannedItems(own, learned) {
  const { phrases, templates } = state.rules.bans;
  const cards = [...own.filter((card) => card.is_banned), ...learned.cards];
  const named = (kind, item, label) =>
    entry(
      item,
      [element("p", { className: "wording" }, label)],
      [editAction("Allow", item, label, banning(kind, item, false))],
    );
  const sentence = (card) =>
    templates.includes(card.name)
      ? sentenceItem(card, [editButton("Allow", card, banning("templates", card.name, false))])
      : entry(keyOf(card), [wordsOf(card), hint("It holds a banned phrase.")], []);
  // Only a whole list tells which bans are of templates that are no single sentence.
  const isWhole = learned.cards.length === learned.total && !byId("sentence-filter").value;
  const others = isWhole
    ? templates.filter((name) => !cards.some((card) => card.name === name))
    : [];
  return [
    ...phrases.map((phrase) => named("phrases", phrase, `The phrase “${phrase}”`)),
    ...cards.map(sentence),
    ...others.map((name) => named("templates", name, `The template ${name.slice(0, 40)}`)),
  ];
}

async function showSentences(signal) {
  const { own, learned } = await post(
    "edit/sentences",
    { containing: byId("sentence-filter").value.trim(), most },
    signal,
  );
  const lists = {
    own: () => own.filter((card) => !card.is_banned).map(ownItem),
    suggested: () => learned.suggested.cards.map((card) => learnedItem(card, false)),
    used: () => learned.used.cards.map((card) => learnedItem(card, true)),
    banned: () => bannedItems(own, learned.banned),
  };
  keepingFocus(() => {
    for (const [name, items] of Object.entries(lists))
      byId(`${name}-sentences`).replaceChildren(...items());
  });
  for (const [status, { total, cards }] of Object.entries(learned)) {
    const unlisted = total - cards.length;
    byId(`${status}-count`).textContent = (
      byId(`${status}-sentences`).children.length + unlisted
    ).toLocaleString("en");
    byId(`more-${status}`).hidden = !unlisted;
  }
  for (const card of document.querySelectorAll("[data-learned]"))
    card.hidden = !state.rules.has_learned;
  byId("approved-only").checked = state.rules.approved_only;
}

const report = (error) => showError(byId("sentences-error"), error?.isOutage ? null : error);
export const refreshSentences = latestOnly(showSentences, report, 0);

for (const status of Object.keys(most)) {
  byId(`more-${status}`).onclick = async () => {
    const list = byId(`${status}-sentences`);
    const firstNew = list.children.length;
    most[status] += 2 * SHOWN_AT_ONCE;
    await refreshSentences();
    list.children[firstNew]?.querySelector("button")?.focus();
  };
}
byId("sentence-filter").oninput = refreshSentences;
byId("add-sentence").onclick = ({ target }) =>
  openSentenceForm(target, "new", { say: "", when: {} }, (sentence) => ({ do: "add", sentence }));
byId("approved-only").onchange = ({ target }) =>
  edit({ do: "approved_only", value: target.checked }).catch((error) =>
    showError(byId("approval-error"), error),
  );
events.addEventListener("changing", () => showError(byId("approval-error"), null));
byId("phrase-form").onsubmit = async (event) => {
  event.preventDefault();
  const error = await edit(banning("phrases", byId("phrase").value, true)).catch(
    (refusal) => refusal,
  );
  showError(byId("phrase-error"), error);
  if (!error) byId("phrase").value = "";
};
