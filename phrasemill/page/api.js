// Calls the service's JSON routes.

const KEY_SLOT = "phrasemill-api-key";
const TYPING_PAUSE_MS = 60;

export const apiKey = () => sessionStorage.getItem(KEY_SLOT) ?? "";
export const setApiKey = (key) => sessionStorage.setItem(KEY_SLOT, key);

// Relative, so that the page also works under a proxy's path prefix.
export const routeUrl = (route) => new URL(`v1/${route}`, document.baseURI).href;

export async function call(route, request, signal) {
  const headers = { "content-type": "application/json" };
  if (apiKey()) headers.authorization = `Bearer ${apiKey()}`;
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch(routeUrl(route), options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const reply = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (response.ok && reply) return reply;
  if (response.status === 401) dispatchEvent(new Event("key-needed"));
  const message = reply?.error?.message ?? `The server answered with status ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status });
}

// Makes a function that runs `work` and reports its error, or null. Each run cancels the one
// before, so a slow reply never replaces a newer one.
export function latestOnly(work, report) {
  let running;
  return async () => {
    running?.abort();
    const { signal } = (running = new AbortController());
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    try {
      signal.throwIfAborted();
      await work(signal);
      report(null);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  };
}
