// Takes a table in, and gives it back with the texts in it.

import { offer, remember } from "../address.js";
import { refusal, send } from "../api.js";
import { byId, counted, element, notify, option, showError } from "../dom.js";
import { goTo } from "../tabs.js";
import { act, state } from "./store.js";
import { wording } from "./texts.js";

const LOCALES = [
  "en_US",
  "en_GB",
  "en_AU",
  "en_CA",
  "en_IN",
  "de_DE",
  "fr_FR",
  "es_ES",
  "it_IT",
  "nl_NL",
  "pt_BR",
  "sv_SE",
];
const COMMON_CURRENCIES = ["USD", "EUR", "GBP"];
let lastFile;

export function currencyOptions() {
  const names = new Intl.DisplayNames("en", { type: "currency" });
  const codes = new Set([...COMMON_CURRENCIES, ...Intl.supportedValuesOf("currency")]);
  return [...codes].map((code) => option(code, `${code}: ${names.of(code)}`));
}

// Before a byte is sent.
export function checkSize(file) {
  const metadata = { file: file.name, limit: state.limits.bytes / 1e6, unit: "MB" };
  if (file.size > state.limits.bytes) throw refusal({ reason: "TABLE_TOO_LARGE", metadata });
}

export function showTable() {
  const { table, rules, limits } = state;
  byId("drop").classList.toggle("waiting", !table);
  byId("table-title").textContent = table?.name ?? "Drop your products here";
  byId("table-summary").textContent = table
    ? `${counted(table.products, "product")} in ${counted(table.rows, "row")}`
    : `A shop's export or any table, as CSV, Excel or JSON, of up to ${counted(limits.rows, "row")} and ${limits.bytes / 1e6}\u00a0MB. It stays on this computer.`;
  byId("choose-table").textContent = table ? "Choose another file" : "Choose a file";
  byId("start-options").hidden = Boolean(state.file);
  byId("table-notes").replaceChildren(
    ...(table?.notes ?? []).map((note) => element("li", {}, `Note: ${note}.`)),
  );
  byId("download-card").hidden = !table;
  if (!table || !rules) return;
  const added = table.columns.includes(table.into)
    ? []
    : [option(table.into, `${table.into} (a new column)`)];
  offer(byId("into"), [...added, ...table.columns.map((name) => option(name))], table.into);
  offer(
    byId("text-kind"),
    [option("", "The description"), ...rules.templates.map((name) => option(name))],
    "",
  );
  byId("text-kind-choice").hidden = !rules.templates.length;
}

async function upload(file) {
  lastFile = file;
  goTo("texts");
  showError(byId("table-error"), null);
  try {
    checkSize(file);
    byId("table-summary").textContent = `Reading ${file.name}…`;
    const settings = ["encoding", "locale", "currency"].map((id) => [id, byId(id).value]);
    byId("page-number").value = 0;
    await act(`table?${new URLSearchParams([["name", file.name], ...settings])}`, file);
    byId("encoding-choice").hidden = true;
    remember();
  } catch (error) {
    showError(byId("table-error"), error);
    if (error.reason === "WRONG_ENCODING") byId("encoding-choice").hidden = false;
  }
}

function uploadNew(file) {
  byId("encoding").value = "utf-8";
  if (file) upload(file);
}

async function download() {
  const link = element("a", { download: state.table.name.replace(/(\.\w+)?$/, "-described$1") });
  notify("Writing the table…");
  const response = await send(
    "edit/download",
    JSON.stringify({ wording: wording(), column: byId("into").value }),
  );
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
  notify(
    `Downloaded ${link.download}${state.file.is_saved ? "" : ". The wording is not saved yet"}`,
  );
  const { count, first } = JSON.parse(response.headers.get("x-unstored"));
  if (count)
    throw new Error(
      [`The file lacks ${counted(count, "text")} that it cannot hold:`, ...first].join("\n"),
    );
}

const languages = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
byId("locale").append(
  ...LOCALES.map((locale) => option(locale, languages.of(locale.replace("_", "-")))),
);
byId("currency").append(...currencyOptions());
byId("choose-table").onclick = () => byId("table-file").click();
byId("table-file").onchange = ({ target }) => {
  uploadNew(target.files[0]);
  target.value = "";
};
byId("encoding").onchange = () => upload(lastFile);
byId("download").onclick = () =>
  download()
    .then(
      () => null,
      (error) => error,
    )
    .then((error) => showError(byId("download-error"), error));
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name !== "drop") return;
    if (byId("compress").hidden) uploadNew(event.dataTransfer.files[0]);
    else
      dispatchEvent(new CustomEvent("messages-dropped", { detail: event.dataTransfer.files[0] }));
  });
}
