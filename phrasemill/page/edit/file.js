// The File panel: templates.yaml as text, for what the other panels do not cover.

import { refusal } from "../api.js";
import { byId, showError } from "../dom.js";
import { edit, state } from "./store.js";

const field = byId("file-text");
// The file's text when the field was last filled. What is typed over it stays until that changes.
let old;

function fitField() {
  const count = field.value.split("\n").length;
  field.rows = count + 1;
  byId("line-numbers").textContent = Array.from({ length: count }, (_, index) => index + 1).join(
    "\n",
  );
}

export function showFile() {
  const { text, mistakes } = state.file;
  if (text === old) return;
  field.value = old = text;
  fitField();
  showError(
    byId("file-error"),
    mistakes.length
      ? refusal({ reason: "BAD_ENTRY", metadata: { problems: mistakes.join("\n") } })
      : null,
  );
}

// Gives whether what was typed, if anything, is now part of the wording.
export async function applyFile() {
  if (old === undefined || field.value === old || byId("file").hidden) return true;
  const error = await edit({ do: "file", old, text: field.value }).catch((refused) => refused);
  showError(byId("file-error"), error);
  return !error;
}

field.oninput = () => {
  fitField();
  byId("save").ariaDisabled = false;
};
byId("file-form").onsubmit = (event) => {
  event.preventDefault();
  applyFile();
};
