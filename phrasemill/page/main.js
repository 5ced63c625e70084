// Connects to the server, and again whenever it has been away.

import { readAddress } from "./address.js";
import { apiKey, askAboutServer, server, setApiKey } from "./api.js";
import { refreshShortText } from "./compress.js";
import { byId, showError } from "./dom.js";
import { forgetWording, refreshGenerate } from "./generate.js";
import { loadModels, useColours } from "./models.js";
import { addPanels, showPanel } from "./tabs.js";
import { forgetComparison, refreshTemplates } from "./templates.js";
import { refusalWords } from "./words.js";

const RETRY_MS = 1000;
const calling = (model, title, refresh) => ({
  model,
  title,
  refresh,
  isOffered: () => byId(model).value,
});
const PANELS = {
  generate: calling("generator", "Generate", refreshGenerate),
  templates: calling("generator", "Templates", refreshTemplates),
  compress: calling("compressor", "Compress", refreshShortText),
};
let editing;
let retry;

async function connect() {
  retry = null;
  try {
    await askAboutServer();
    editing = server.editing ? await import("./edit/main.js") : null;
    if (!byId("generate-tab")) addPanels({ ...editing?.PANELS, ...PANELS });
    await loadModels();
    await editing?.connect();
    byId("key-form").hidden = true;
    showError(byId("page-error"), null);
    showPanel();
  } catch (error) {
    // The two listeners below deal with the usual causes.
    if (retry || !byId("key-form").hidden) return;
    showError(byId("page-error"), error);
    connectLater();
  }
}

function connectLater() {
  retry ??= setTimeout(connect, RETRY_MS);
}

addEventListener("outage", () => {
  showError(byId("page-error"), { message: refusalWords({ reason: "OUTAGE" }) });
  connectLater();
});
addEventListener("locked-out", ({ detail: error }) => {
  showError(byId("page-error"), server.editing || apiKey() ? error : null);
  // A restarted `edit` opens another tab, which leaves its token for this one too.
  if (server.editing) return connectLater();
  if (!byId("key-form").hidden) return;
  byId("key-form").hidden = false;
  byId("api-key").focus();
});
addEventListener("popstate", () => {
  readAddress();
  useColours();
  showPanel();
});

byId("generator").onchange = () => {
  byId("facts").value = "";
  useColours();
  forgetWording();
  forgetComparison();
  showPanel();
};
byId("compressor").onchange = refreshShortText;
byId("key-form").onsubmit = (event) => {
  event.preventDefault();
  const key = byId("api-key").value.trim();
  if (/[^ -~]/.test(key)) return showError(byId("page-error"), new Error("A key is plain ASCII."));
  setApiKey(key);
  connect();
};
readAddress();
connect();
