// Shows a compressed text: what was dropped, how long it is, and how far to trust it.

import { post } from "./api.js";
import { charCount, counted, cutAt, element } from "./dom.js";

// The manual's advice for texts that nobody reads before they are sent.
export const TRUSTED = 0.7;

const wordCount = (text) => text.split(/\s+/).filter(Boolean).length;

export const smsParts = (texts, signal) => post("page/sms-parts", texts, signal);

export function struckThrough(message, kept) {
  return cutAt(message, kept).flatMap(([text, keptSpan]) => {
    const words = text.trim();
    if (keptSpan || !words) return [text];
    const start = text.indexOf(words);
    return [text.slice(0, start), element("del", {}, words), text.slice(start + words.length)];
  });
}

export function measures(message, { text, confidence }, parts) {
  const isTrusted = confidence >= TRUSTED;
  const verdict = `${Math.floor(confidence * 100)}% confident${isTrusted ? "" : ": read it before you use it"}`;
  return [
    element("span", { className: `badge ${isTrusted ? "good" : "doubtful"}` }, verdict),
    ` ${wordCount(text)} of ${wordCount(message)} words, ${charCount(text)} of ${charCount(message)} characters, `,
    counted(parts, "SMS part"),
  ];
}
