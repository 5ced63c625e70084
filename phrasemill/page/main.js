// Connects to the server, and switches between panels and models.

import { apiKey, call, setApiKey } from "./api.js";
import { refreshShortText } from "./compress.js";
import { byId, element, showError } from "./dom.js";
import { refreshText, resetGenerate } from "./generate.js";
import { assignColours } from "./segments.js";
import { forgetComparison, refreshTemplates } from "./templates.js";

const PANELS = {
  generate: { kind: "generator", refresh: refreshText },
  templates: { kind: "generator", refresh: refreshTemplates },
  compress: { kind: "compressor", refresh: refreshShortText },
};
const RETRY_MS = 2000;
let models;
let current;

const offeredPanels = () => Object.keys(PANELS).filter((name) => byId(PANELS[name].kind).value);

function showPanel(requested) {
  const offered = offeredPanels();
  current = offered.includes(requested) ? requested : offered[0];
  for (const [name, { kind }] of Object.entries(PANELS)) {
    const tab = byId(`${name}-tab`);
    tab.hidden = !offered.includes(name);
    tab.ariaSelected = name === current;
    tab.tabIndex = name === current ? 0 : -1;
    byId(name).hidden = name !== current;
    byId(`${kind}-choice`).hidden = kind !== PANELS[current]?.kind;
  }
  if (!current) return;
  history.replaceState(null, "", `#${current}`);
  PANELS[current].refresh();
}

function useGenerator() {
  const model = models.find(({ name }) => name === byId("generator").value);
  assignColours((model.record_types ?? []).map((type) => type.name));
  forgetComparison();
  resetGenerate(model);
}

function offerModels() {
  for (const kind of ["generator", "compressor"]) {
    const choices = models
      .filter((model) => model.kind === `KIND_${kind.toUpperCase()}`)
      .map(({ name, is_default }) => element("option", { value: name, selected: is_default }, name));
    byId(kind).replaceChildren(...choices);
  }
  if (byId("generator").value) useGenerator();
}

async function connect() {
  try {
    const reply = await call("list-models", {});
    // A new key after a rotation must not cost the person their records.
    if (!models) {
      models = reply.models ?? [];
      offerModels();
    }
    byId("key-form").hidden = true;
    showError(byId("page-error"), null);
    showPanel(location.hash.slice(1));
  } catch (error) {
    const needsKey = error.status === 401;
    showError(byId("page-error"), needsKey && !apiKey() ? null : error);
    if (!needsKey) setTimeout(connect, RETRY_MS);
  }
}

for (const name of Object.keys(PANELS)) byId(`${name}-tab`).onclick = () => showPanel(name);
byId("tabs").onkeydown = ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !current) return;
  const offered = offeredPanels();
  showPanel(offered.at((offered.indexOf(current) + step) % offered.length));
  byId(`${current}-tab`).focus();
};
byId("generator").onchange = () => {
  useGenerator();
  showPanel(current);
};
byId("compressor").onchange = refreshShortText;
byId("key-form").onsubmit = (event) => {
  event.preventDefault();
  const key = byId("api-key").value.trim();
  if (/[^ -~]/.test(key)) return showError(byId("page-error"), new Error("A key is plain ASCII."));
  setApiKey(key);
  connect();
};
addEventListener("key-needed", () => {
  if (!byId("key-form").hidden) return;
  byId("key-form").hidden = false;
  byId("api-key").focus();
});
addEventListener("hashchange", () => showPanel(location.hash.slice(1)));
connect();
