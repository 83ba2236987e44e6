// Asking the box for something that is no move, and so cannot go stale: data, or more of the page's code.

import { page, redraw, store } from "./page.js";
import { toast } from "./toast.js";

const ANSWER_MS = 9000;
export const SLOW_ANSWER_MS = 130000;
const PART_BYTES = 1000000;

// Null if no answer came.
async function send(url, options, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function get(url) {
  return send(url, {}, ANSWER_MS);
}

export function post(url, body, patience = ANSWER_MS) {
  const headers = { "Content-Type": "application/json" };
  return send(url, { method: "POST", headers, body: JSON.stringify(body) }, patience);
}

// The answer's data. Otherwise null, and the page says why.
function explained(answer) {
  if (!answer?.ok) toast(answer?.data.message ?? page.words["page.no-answer"]);
  return answer?.ok ? answer.data : null;
}

export async function request(url, body = {}, slow = false) {
  return explained(await post(url, body, slow ? SLOW_ANSWER_MS : ANSWER_MS));
}

// For an answer that is needed once, and may be slow in coming.
export async function look(url) {
  return explained(await send(url, {}, SLOW_ANSWER_MS));
}

export async function upload(url, file) {
  return explained(await send(url, { method: "POST", body: file }, SLOW_ANSWER_MS));
}

// Resolves to the answer to the last part.
export async function uploadInParts(url, file) {
  let [offset, answer] = [0, null];
  do {
    answer = await upload(
      `${url}?offset=${offset}&size=${file.size}`,
      file.slice(offset, offset + PART_BYTES),
    );
    offset += PART_BYTES;
  } while (answer && offset < file.size);
  return answer;
}

// Whether the box answered the last time that something was loaded.
export const network = store({ online: true });

const reloads = [];

// Loads every remote again from its last address. What is no longer there becomes null.
export function reloadRemotes() {
  return Promise.all(reloads.map((reload) => reload()));
}

// Something that is loaded from the box: `value` is null until `load(url)` has been answered.
/** @type {<T = any>() => Store<{ value: T, load: (url: string) => Promise<boolean> }>} */
export function remote() {
  let latest;
  let latestUrl;
  async function load(url, again = false) {
    latestUrl = url;
    const asked = send(url, {}, SLOW_ANSWER_MS);
    latest = asked;
    const answer = await asked;
    // An answer that a later one has overtaken is dropped.
    if (latest === asked) {
      if (network.online !== Boolean(answer)) network.set({ online: Boolean(answer) });
      if (answer?.ok) loaded.set({ value: answer.data });
      else if (answer && again) loaded.set({ value: null });
      else if (answer) toast(answer.data.message);
    }
    return Boolean(answer?.ok);
  }
  const loaded = store({ value: null, load });
  reloads.push(async () => {
    if (!loaded.value) await latest; // whoever asked first expects a value
    return latestUrl && load(latestUrl, true);
  });
  return loaded;
}

export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

export async function repeat(milliseconds, step) {
  for (;;) {
    if (!document.hidden) await step();
    await pause(milliseconds);
  }
}

// For code that is fetched only when it is first drawn. `load` imports a module, and the result gives
// that module, or null while it is on its way.
/** @type {<Module>(load: () => Promise<Module>) => () => Module | null} */
export function onDemand(load) {
  let module = null;
  let asked = false;
  return () => {
    if (!asked) {
      asked = true;
      load().then((loaded) => {
        module = loaded;
        redraw();
      }, reloadWhenInReach);
    }
    return module;
  };
}

// A browser remembers that an import failed, so only a fresh page can try again.
async function reloadWhenInReach() {
  do await pause(1000);
  while (!(await fetch("/ui/release").catch(() => null))?.ok);
  location.reload();
}

// An id for a step that must be taken only once, however often it is sent.
export function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
