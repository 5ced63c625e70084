// What the lists of columns and of sentences share: buttons that edit, and one open form.

import { button, byId, element, errorLine, focusTwin, notify, showError } from "../dom.js";
import { edit } from "./store.js";

// The entry whose form is open: its key, and the form, which outlives a redrawing of its list.
let open = {};
// The last refusal of a button, shown at its entry.
let refused = {};

// `key` finds the button again after its list is redrawn.
export function action(label, key, subject, onclick) {
  const control = button(label, onclick, { ariaLabel: `${label}: ${subject}` });
  control.dataset.focus = `${label} ${key}`;
  return control;
}

export function editAction(label, key, subject, change, success) {
  return action(label, key, subject, async () => {
    refused.line?.remove();
    refused = {};
    try {
      await edit(change);
      if (success) notify(success);
    } catch (error) {
      refused = { key, line: errorLine() };
      document.querySelector(`[data-entry="${CSS.escape(key)}"]`)?.append(refused.line);
      showError(refused.line, error);
    }
  });
}

export function entry(key, content, actions) {
  const item = element(
    "li",
    {},
    element("div", {}, ...content),
    element("div", { className: "actions" }, ...actions),
  );
  item.dataset.entry = key;
  if (open.key === key) item.append(open.form);
  if (refused.key === key) item.append(refused.line);
  return item;
}

export function closeForm() {
  const { form, opener } = open;
  open = {};
  if (form?.contains(document.activeElement)) focusTwin(opener)?.focus();
  form?.remove();
}

// Opens a form under the entry that holds `control`. `change` gives the edit that it stands for.
export function openForm(control, key, fields, change, extraButtons = []) {
  closeForm();
  const problem = errorLine();
  const [first, ...others] = fields;
  const buttons = [
    element("button", { className: "primary" }, "Apply"),
    button("Cancel", closeForm),
    ...extraButtons,
  ];
  const form = element(
    "form",
    { className: "inset" },
    first,
    problem,
    ...others,
    element("div", { className: "actions" }, ...buttons),
  );
  const apply = (wanted) => edit(wanted).then(closeForm, (error) => showError(problem, error));
  open = { key, form, opener: control };
  form.onsubmit = (event) => {
    event.preventDefault();
    apply(change());
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") closeForm();
  };
  (control.closest("li") ?? byId("new-sentence")).append(form);
  form.scrollIntoView({ block: "nearest" });
  (form.querySelector("[aria-invalid=true]") ?? form.querySelector("select, textarea")).focus();
  return { form, problem, apply };
}
