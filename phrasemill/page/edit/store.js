// What `edit` holds, and the requests that change it.

import { post } from "../api.js";

// The bundle's name, limits and kinds; and, once there are any, its `file`, `rules` and `table`.
export let state = {};
export const events = new EventTarget();
let queue = Promise.resolve();

async function request(path, content) {
  events.dispatchEvent(new Event("changing"));
  const before = state;
  try {
    state = await post(`edit/${path}`, content);
  } catch (error) {
    if (error.reason === "PAGE_BEHIND") state = await post("edit/state", {});
    throw error;
  } finally {
    events.dispatchEvent(new CustomEvent("changed", { detail: before }));
  }
}

// In turn, so that quick clicks take effect in their order.
export function act(path, content = {}) {
  const done = queue.then(() => request(path, content));
  queue = done.catch(() => {});
  return done;
}

export const settled = () => queue;
export const edit = (change) => act("edit", { edit: change });

// Another window may have edited meanwhile.
export async function catchUp() {
  const latest = await post("edit/state", {});
  if (latest.revision > state.revision) await act("state");
}
