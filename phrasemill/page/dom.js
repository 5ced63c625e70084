// Builds the page from nodes. Users' text is only ever a text node or a field's value.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);
export const hint = (...children) => element("p", { className: "hint" }, ...children);
export const option = (value, label = value) => element("option", { value }, label);
export const errorLine = () => element("p", { className: "error", role: "alert", hidden: true });
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const charCount = (text) => Array.from(text).length;

export function showError(node, error) {
  node.hidden = !error;
  node.textContent = error?.message ?? "";
}

// A refusal takes the place of a card's outcome. In an outage the outcome stays, marked as stale.
export function showOutcome(card, error) {
  const isStale = Boolean(error?.isOutage);
  showError(card.querySelector(".error"), isStale ? null : error);
  const outcome = card.querySelector(".outcome");
  outcome.classList.toggle("stale", isStale);
  if (!isStale) outcome.hidden = Boolean(error);
  for (const control of card.querySelectorAll("[data-needs-text]"))
    control.disabled = Boolean(error);
}

// The control that stands for another after a redrawing.
export const focusTwin = (node) =>
  [...document.querySelectorAll("[data-focus]")].find(
    (twin) => twin.dataset.focus === node.dataset.focus,
  );

// Redraws lists by `draw`. A focus that is lost goes to the same control, or to the same place.
export function keepingFocus(draw) {
  const before = document.activeElement;
  const list = before.closest(".entries");
  const index = [...(list?.children ?? [])].indexOf(before.closest("li"));
  draw();
  if (!list || document.activeElement === before) return;
  const nearest = (list.children[index] ?? list.lastChild)?.querySelector("button");
  const title = byId(list.getAttribute("aria-labelledby"));
  (before.isConnected ? before : (focusTwin(before) ?? nearest ?? title)).focus();
}

// The number in an optional field, as digits, since a seed can outgrow a JavaScript number.
export function wholeNumber(id) {
  const field = byId(id);
  const typed = field.value.trim();
  if (!/^\d*$/.test(typed)) {
    throw new Error(`“${field.labels[0].firstChild.textContent.trim()}” must be a whole number.`);
  }
  return typed ? BigInt(typed).toString() : undefined;
}

export const smallNumber = (id) => (wholeNumber(id) ? Number(wholeNumber(id)) : undefined);

// Cuts a text at spans that count code points. Gives [text, span] pairs; a gap has no span.
export function cutAt(text, spans) {
  const points = Array.from(text);
  const pieces = [];
  let done = 0;
  for (const span of [...spans].sort((a, b) => (a.start ?? 0) - (b.start ?? 0))) {
    const start = Math.max(span.start ?? 0, done);
    const end = Math.max(span.end ?? 0, start);
    pieces.push([points.slice(done, start).join("")], [points.slice(start, end).join(""), span]);
    done = end;
  }
  pieces.push([points.slice(done).join("")]);
  return pieces.filter(([piece]) => piece);
}

let noticeTimer;

export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 1500 + 40 * text.length);
}

export async function copy(text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers keep the clipboard API from pages served by plain HTTP from another machine.
    const focused = document.activeElement;
    const field = element("textarea", { value: text, className: "offscreen" });
    document.body.append(field);
    field.select();
    copied = document.execCommand("copy");
    field.remove();
    focused.focus();
  }
  notify(copied ? "Copied" : "The browser refused to copy");
}
