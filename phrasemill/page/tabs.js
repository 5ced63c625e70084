// The tabs, and which panel is in view.

import { place, step } from "./address.js";
import { button, byId } from "./dom.js";

const panels = new Map();
let current;

// A panel has a `title`, `isOffered()`, `refresh()`, and perhaps the kind of `model` that it calls.
export function addPanels(added) {
  for (const [name, panel] of Object.entries(added)) {
    const tab = button(panel.title, () => goTo(name), { id: `${name}-tab`, role: "tab" });
    tab.setAttribute("aria-controls", name);
    byId("tabs").append(tab);
    byId(name).role = "tabpanel";
    byId(name).setAttribute("aria-labelledby", tab.id);
    panels.set(name, panel);
  }
}

const offered = () => [...panels.keys()].filter((name) => panels.get(name).isOffered());

export function showPanel() {
  const names = offered();
  current = names.includes(place.tab) ? place.tab : names[0];
  byId("tabs").hidden = !current;
  for (const name of panels.keys()) {
    const isCurrent = name === current;
    const tab = {
      hidden: !names.includes(name),
      ariaSelected: isCurrent,
      tabIndex: isCurrent ? 0 : -1,
    };
    Object.assign(byId(`${name}-tab`), tab);
    byId(name).hidden = !isCurrent;
  }
  for (const kind of ["generator", "compressor"]) {
    byId(`${kind}-choice`).hidden = kind !== panels.get(current)?.model;
  }
  return panels.get(current)?.refresh();
}

// `prepare` sets the fields that the panel is to open with.
export function goTo(name, prepare) {
  if (name !== current || prepare) {
    step(() => {
      place.tab = name;
      prepare?.();
    });
  }
  const shown = showPanel();
  byId(`${current}-tab`).focus();
  return shown;
}

byId("tabs").onkeydown = (event) => {
  const names = offered();
  const index = names.indexOf(current);
  const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
  if (wanted === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  goTo(names.at(wanted % names.length));
};
