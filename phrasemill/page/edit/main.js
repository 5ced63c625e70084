// The tabs and the toolbar that `edit` adds to the page.

import { byId, notify, showError } from "../dom.js";
import { loadModels } from "../models.js";
import { assignColours } from "../segments.js";
import { showPanel } from "../tabs.js";
import { showColumns } from "./columns.js";
import { closeForm } from "./entries.js";
import { applyFile, showFile } from "./file.js";
import "./messages.js";
import { refreshSentences } from "./sentences.js";
import { act, catchUp, events, settled, state } from "./store.js";
import { showTable } from "./table.js";
import { showTexts } from "./texts.js";

const hasRules = () => Boolean(state.rules);

// The texts stand in every tab, and are fetched first. `after` waits for them.
function panel(name, title, isOffered, before, after) {
  async function refresh() {
    before?.();
    if (byId("preview").parentNode !== byId(name)) byId(name).append(byId("preview"));
    await showTexts();
    await after?.();
  }
  return { [name]: { title, isOffered, refresh } };
}

export const PANELS = {
  ...panel("texts", "Texts", () => hasRules() || !state.file),
  ...panel("columns", "Columns", hasRules, showColumns),
  ...panel("sentences", "Sentences", hasRules, null, refreshSentences),
  ...panel("file", "File", () => Boolean(state.file), showFile),
};

export const connect = () => act("state");

function showToolbar() {
  const { is_saved, can_undo, can_redo } = state.file ?? {};
  byId("toolbar").hidden = !state.file;
  document.title = `${is_saved === false ? "• " : ""}${state.bundle} · Phrasemill`;
  // Not `disabled`, which would throw the keyboard's focus out of the button just pressed.
  byId("undo").ariaDisabled = !can_undo;
  byId("redo").ariaDisabled = !can_redo;
  byId("save").ariaDisabled = is_saved || !hasRules();
}

async function press(action, success) {
  await settled();
  if (byId(action).ariaDisabled === "true") return;
  if (action !== "save") closeForm();
  try {
    await act(action);
    if (success) notify(success);
  } catch (error) {
    showError(byId("toolbar-error"), error);
    byId("toolbar-problem").hidden = false;
    byId("reopen").hidden = error.reason !== "FILE_CHANGED";
  }
}

events.addEventListener("changed", async ({ detail: before }) => {
  if (!state.bundle) return;
  if (state !== before) byId("toolbar-problem").hidden = true;
  showToolbar();
  showTable();
  if (hasRules() !== Boolean(before.rules)) await loadModels().catch(() => {});
  assignColours(state.rules?.columns.map(({ name }) => name) ?? []);
  showPanel();
});

byId("undo").onclick = () => press("undo");
byId("redo").onclick = () => press("redo");
byId("save").onclick = () => applyFile().then((isApplied) => isApplied && press("save", "Saved"));
byId("reopen").onclick = () => {
  byId("undo").focus();
  press("reopen", "The newer file is loaded");
};
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || byId("toolbar").hidden) return;
  // A field has its own undo.
  const undoing = event.target.matches("input, textarea") ? null : event.shiftKey ? "redo" : "undo";
  const action = { s: "save", z: undoing }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  byId(action).click();
});
addEventListener("focus", () => catchUp().catch(() => {}));
document.body.classList.add("editing");
