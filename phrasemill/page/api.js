// Calls the server's routes. Whatever goes wrong is thrown as an error in an editor's words.

import { refusalWords } from "./words.js";

const KEY_SLOT = "phrasemill-api-key";
const TOKEN_SLOT = "phrasemill-edit-token";
const TYPING_PAUSE_MS = 60;
// The server is away, busy or starting, or a proxy says so. The page tries again by itself.
const OUTAGES = [429, 502, 503, 504];

// What the server says of itself: its gRPC port, what callers need, and whether it is `edit`.
export const server = {};

export const apiKey = () => sessionStorage.getItem(KEY_SLOT) ?? "";
export const setApiKey = (key) => sessionStorage.setItem(KEY_SLOT, key);
// For every tab of this address, so that the token need not stay in the address bar.
export const setEditToken = (token) => localStorage.setItem(TOKEN_SLOT, token);

// Relative, so that the page also works under a proxy's path prefix.
export const urlOf = (path) => new URL(path, document.baseURI).href;

export const refusal = (error) =>
  Object.assign(new Error(refusalWords(error)), { reason: error.reason });

function outage() {
  dispatchEvent(new Event("outage"));
  return Object.assign(refusal({ reason: "OUTAGE" }), { isOutage: true });
}

export async function send(path, body, signal) {
  const secret = server.editing ? localStorage.getItem(TOKEN_SLOT) : apiKey();
  const headers = secret ? { authorization: `Bearer ${secret}` } : {};
  if (typeof body === "string") headers["content-type"] = "application/json";
  const options = { method: body ? "POST" : "GET", headers, body, signal };
  const response = await fetch(urlOf(path), options).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  if (!response || OUTAGES.includes(response.status)) throw outage();
  const reply = await response.json().catch(() => null);
  const error = refusal(reply?.error ?? {});
  if (response.status === 401) dispatchEvent(new CustomEvent("locked-out", { detail: error }));
  throw error;
}

export async function post(path, request, signal) {
  const response = await send(
    path,
    request instanceof Blob ? request : JSON.stringify(request),
    signal,
  );
  const reply = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (!reply) throw outage();
  return reply;
}

export const call = (route, request, signal) => post(`v1/${route}`, request, signal);

export async function askAboutServer() {
  const facts = await post("page/server.json");
  for (const name of Object.keys(server)) delete server[name];
  Object.assign(server, facts);
}

// Makes a function that runs `work` and reports its error, or null. Each run cancels the one
// before, so a slow reply never replaces a newer one.
export function latestOnly(work, report, pause = TYPING_PAUSE_MS) {
  let running;
  async function run() {
    running?.abort();
    const { signal } = (running = new AbortController());
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    try {
      signal.throwIfAborted();
      await work(signal);
      report(null);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  }
  return Object.assign(run, { cancel: () => running?.abort() });
}
