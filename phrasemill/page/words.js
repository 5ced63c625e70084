// Refusals and omissions in an editor's words, from their stable reason and metadata.

const FIELDS = {
  currency: "The currency",
  keep: "“Phrases to keep”",
  locale: "The language",
  max_chars: "“Most characters”",
  max_sms_parts: "“Most SMS parts”",
  records: "The list of records",
  "records.type": "The name of a record",
  "records.value": "A value",
  say: "The sentence",
  seed: "“Seed”",
  sentence: "The message",
  template_id: "The template",
  text: "Your text",
};
const UNITS = {
  min_chars: "characters",
  min_words: "words",
  min_sms_parts: "SMS parts",
  min_bytes: "bytes",
};
const NEEDS = {
  currency: "it needs a currency",
  decimal: "it is not clear which mark comes before the decimals",
  order: "it is not clear whether the day or the month comes first",
  unit: "it needs a unit",
};

const named = (field) => FIELDS[field] ?? "Something that you typed";
const figure = (digits) => Number(digits).toLocaleString("en");
export const asSentence = (text) =>
  text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");

function tooSmall(metadata) {
  const sizes = Object.entries(UNITS).filter(([key]) => key in metadata);
  const least = sizes.map(([key, unit]) => `${figure(metadata[key])} ${unit}`).join(" and ");
  return `That is too short to stay true. ${least ? `The shortest that works has ${least}.` : "Allow more."}`;
}

const REFUSALS = {
  BAD_ENTRY: ({ problems }) => problems.split("\n").map(asSentence).join("\n"),
  BAD_FILE: ({ file, problem }) => `${file} cannot be used: ${problem}.`,
  BAD_ROW: (_, message) => asSentence(message),
  BAD_TEMPLATES_FILE: () => "The wording has mistakes. Mend them on the File tab.",
  BUDGET_TOO_SMALL: tooSmall,
  COLUMN_SKIPPED: ({ column }) => `${column} is skipped. Choose “Say it” on the Columns tab first.`,
  CONFLICTING_RECORDS: ({ record_type }) =>
    `${record_type} has two different values. Keep one of them.`,
  DISK: ({ problem }) => `The file could not be read or written: ${problem}.`,
  EMPTY: ({ field }) => `${named(field)} is empty.`,
  ENTRY_TOO_INVOLVED: () =>
    "This entry refers to another part of the file. Change it on the File tab.",
  FILE_CHANGED: () =>
    "Nothing was saved, because someone else has changed the wording meanwhile. " +
    "Load their file, and make your changes again. Undo then brings back your whole version, in place of theirs.",
  INVALID_ARGUMENT: ({ field }) => `${named(field)} cannot be used as it is.`,
  KEEP_NOT_FOUND: ({ phrase }) =>
    `${phrase ? `“${phrase}”` : "A phrase to keep"} is not in the message. Type it as it stands there.`,
  MALFORMED: () => "A number is too large, or a text holds a character that cannot be sent.",
  MISSING_RECORD: ({ record_type }) => `This wording needs a value for ${record_type}.`,
  NO_KEY: () => "This server needs an API key.",
  NO_KNOWN_RECORDS: () => "There is nothing to say yet. Fill in a value that the model knows.",
  NO_OWN_SENTENCE: () => "Approve or add a sentence first, or there would be nothing to say.",
  NO_SENTENCE: () => "No sentence says any of these values.",
  NOTHING_SAID: () =>
    "Your text holds none of the values. Write them as they stand in the records.",
  OUTAGE: () => "The server cannot be reached, so what you see may be out of date. Trying again…",
  OVER_LIMIT: ({ field, limit }) => `${named(field)} is too long. The limit is ${figure(limit)}.`,
  PAGE_BEHIND: () => "This was changed in another window. Look again, and then repeat your change.",
  SENTENCE_LISTED: () => "That sentence is among yours already.",
  TABLE_TOO_LARGE: ({ file, limit, unit }) =>
    `${file} is too large. This page takes up to ${figure(limit)} ${unit}.`,
  TEMPLATE_BANNED: () => "This wording, or a phrase in it, is banned.",
  TEMPLATE_NOT_APPROVED: () => "Only approved wordings may be used, and this is not one.",
  TOO_LITTLE: () => "There is nothing to say but its name, so it gets no text.",
  UNKNOWN_COLUMN: ({ column, nearest }) =>
    `No column called “${column}” is said. ${nearest ? `Did you mean {${nearest}}?` : "See the Columns tab."}`,
  UNKNOWN_MODEL: () => "The server no longer has this model. Choose another.",
  UNKNOWN_TEMPLATE: () =>
    "No template has that name. Choose one on the Templates tab, or clear it.",
  UNKNOWN_TYPE: ({ record_type }) =>
    `This wording says ${record_type}, which this model cannot say.`,
  VALUE_DOES_NOT_FIT: ({ record_type, sentence }) =>
    sentence
      ? `“${sentence}” holds a number or a value that is not in the records, and no other sentence can take its place.`
      : `This wording would not be true of ${record_type ? `this ${record_type}` : "these values"}.`,
  WRONG_ENCODING: ({ file }) =>
    `The letters of ${file} cannot be read. Save it again as “CSV UTF-8”.`,
  WRONG_KEY: () => "The server does not know that key.",
  WRONG_LANGUAGE: () => "This message seems to be in a language that the model does not know.",
  WRONG_TOKEN: () =>
    "This window may not edit. Open the whole address that “phrasemill edit” printed when it started.",
};

export function refusalWords({ reason, metadata = {}, message = "" }) {
  return (
    REFUSALS[reason]?.(metadata, message) ??
    "The server could not do that. Try again, or ask whoever runs it."
  );
}

// Completes "... is left out: ". A value's own fault is named by the server in plain words.
export function omissionWords({ reason, message, needs }) {
  const causes = {
    REASON_NO_VALUE: "its value stands for “unknown”",
    REASON_NOT_IN_TEMPLATE: "the wording has no place for it",
    REASON_NOT_SELECTED: "the model chose not to say it",
    REASON_SKIPPED: "it is skipped, or said already",
    REASON_UNKNOWN_TYPE: "the model does not know it",
  };
  return NEEDS[needs] ?? causes[reason] ?? message;
}
