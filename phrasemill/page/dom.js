// Builds the page from nodes. Users' text is only ever a text node or a field's value.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export function showError(node, error) {
  node.hidden = !error;
  node.textContent = error?.message ?? "";
}

// The number in an optional field, as digits, since a seed can outgrow a JavaScript number.
export function wholeNumber(id) {
  const field = byId(id);
  const typed = field.value.trim();
  if (!/^\d*$/.test(typed)) {
    throw new Error(`${field.labels[0].textContent.trim()} must be a whole number.`);
  }
  return typed ? BigInt(typed).toString() : undefined;
}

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
  byId("notice").textContent = copied ? "Copied" : "The browser refused to copy";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 1800);
}
