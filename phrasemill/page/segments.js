// Shows which record each part of a text says. A record type has one colour everywhere.

import { cutAt, element } from "./dom.js";
import { omissionWords } from "./words.js";

const HUES = [218, 36, 148, 322, 186, 268, 6, 72];
let typeOrder = [];

export const typeKey = (name) => name.replace(/[\s_.-]+/g, "").toLowerCase();

export function assignColours(types) {
  typeOrder = types.map(typeKey);
}

export function tint(node, types) {
  const place = Math.max(typeOrder.indexOf(typeKey(types[0])), 0);
  const lap = Math.floor(place / HUES.length);
  node.classList.add("tinted");
  node.style.setProperty("--hue", HUES[place % HUES.length] + 17 * lap);
  return node;
}

const saidTypes = (indexes, records) => [...new Set(indexes.map((index) => records[index].type))];

export function colouredText(reply, records) {
  const spans = (reply.segments ?? [])
    .filter((segment) => segment.record_indexes?.length)
    .map((segment) => ({ ...segment.span, indexes: segment.record_indexes }));
  return cutAt(reply.text ?? "", spans).map(([text, span]) => {
    if (!span) return text;
    const types = saidTypes(span.indexes, records);
    const mark = tint(element("mark", { title: types.join(", ") }, text), types);
    mark.dataset.records = span.indexes.join(" ");
    return mark;
  });
}

export function segmentCell(types, phrases) {
  const lines = phrases.map((phrase) => element("span", {}, phrase));
  const cell = element("li", {}, element("b", {}, types.join(", ")), ...lines);
  return types.length ? tint(cell, types) : cell;
}

export function traceCells(reply, records) {
  return (reply.segments ?? []).map(({ text = "", record_indexes: indexes = [] }) => {
    const cell = segmentCell(saidTypes(indexes, records), [text]);
    cell.dataset.records = indexes.join(" ");
    return cell;
  });
}

export const omittedItem = (name, omission) =>
  element("li", {}, element("b", {}, name), ` is left out: ${omissionWords(omission)}.`);

export const omittedItems = (reply) =>
  reply.omitted.map((omission) => omittedItem(omission.record.type, omission));

// Pointing at a record, or moving into it, outlines its segments, and the other way round.
let pointedAt = null;

export function outlineTied() {
  const indexesOf = (node) => node?.dataset.records.split(" ").filter(Boolean) ?? [];
  const chosen = indexesOf(pointedAt);
  for (const node of document.querySelectorAll("#generate [data-records]")) {
    node.classList.toggle(
      "lit",
      indexesOf(node).some((index) => chosen.includes(index)),
    );
  }
}

for (const event of ["pointerover", "focusin"]) {
  document.addEventListener(event, ({ target }) => {
    pointedAt = target.closest("#generate [data-records]");
    outlineTied();
  });
}
