// Keeps the tab, and every field marked data-kept, in the address after its #. A reload, Back and
// a shared link then show the same, and no server sees any of it.

import { setEditToken } from "./api.js";

const PAUSE_MS = 150;
// Longer values are kept in the browser's history only.
const LONGEST_IN_ADDRESS = 8000;
const fields = () => [...document.querySelectorAll("[data-kept]")];
let values = {};
let timer;

export const place = { tab: "" };

const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "1" : "") : field.value);

function usualValue(field) {
  if (field.type === "checkbox") return "";
  return field.options ? (field.dataset.usual ?? "") : field.defaultValue;
}

function restore(field) {
  const value = values[field.id] ?? usualValue(field);
  if (field.type === "checkbox") field.checked = Boolean(value);
  else field.value = value;
  if (field.selectedIndex < 0) field.value = usualValue(field);
}

// For a list whose options come from the server, perhaps after the address was read.
export function offer(select, options, usual) {
  if (select.options.length)
    values[select.id] = select.value === usualValue(select) ? undefined : select.value;
  select.dataset.usual = usual;
  select.replaceChildren(...options);
  restore(select);
}

export function readAddress() {
  clearTimeout(timer);
  const [tab, query] = location.hash.slice(1).split(/\?(.*)/s);
  const { token, ...given } = Object.fromEntries(new URLSearchParams(query));
  place.tab = tab;
  values = history.state ?? given;
  fields().forEach(restore);
  if (!token) return;
  setEditToken(token);
  write("replaceState");
}

function write(method) {
  clearTimeout(timer);
  for (const field of fields().filter((each) => each.options?.length !== 0)) {
    values[field.id] = valueOf(field) === usualValue(field) ? undefined : valueOf(field);
  }
  const short = Object.entries(values).filter(([, value]) => value?.length <= LONGEST_IN_ADDRESS);
  history[method](
    values,
    "",
    `#${place.tab}${short.length ? `?${new URLSearchParams(short)}` : ""}`,
  );
}

// Browsers limit how often the address may change.
export function remember() {
  clearTimeout(timer);
  timer = setTimeout(() => write("replaceState"), PAUSE_MS);
}

// Makes a change that Back takes back.
export function step(change) {
  write("replaceState");
  change();
  write("pushState");
}

document.addEventListener("input", remember);
