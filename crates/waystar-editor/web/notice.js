// The one message that stands over the page.

import { find } from "./dom.js";
import { Silence } from "./errors.js";
import { reworded } from "./words.js";

const box = find("#notice");
const actionButton = find("#notice-action");
let timer = 0;
find("#notice-close").onclick = dismiss;

/**
 * @param {string} text
 * @param {"news" | "note" | "error" | "silence"} [kind] News goes away by itself.
 * @param {{name: string, run: () => void}} [action] A button beside the text.
 */
export function notify(text, kind = "news", action) {
  clearTimeout(timer);
  box.dataset.kind = kind;
  box.hidden = false;
  find("#notice-text").textContent = text;
  actionButton.hidden = !action;
  actionButton.textContent = action?.name ?? "";
  actionButton.onclick = () => {
    dismiss();
    action?.run();
  };
  if (kind === "news") timer = window.setTimeout(dismiss, 5000);
}

/** All that found the engine stopped, by name. @type {Map<string, () => void>} */
const waiting = new Map();

/** Tells of an error.
 * @param {unknown} error
 * @param {Record<string, () => void>} [retries] What to do once the engine is back.
 */
export function report(error, retries = {}) {
  if (error instanceof Silence) {
    for (const [name, retry] of Object.entries(retries)) waiting.set(name, retry);
    const action = waiting.size > 0 ? { name: "Try again", run: retry } : undefined;
    notify(`Waystar has stopped. You can still draw and save. ${error.message}`, "silence", action);
  } else if (error instanceof Error && error.name !== "AbortError") {
    notify(reworded(error.message), "error");
  }
}

/** Runs a job, and again when the engine is back if it was not there. A later job of the same name
 * takes its place.
 * @param {string} name
 * @param {() => Promise<unknown>} job
 * @returns {Promise<unknown>}
 */
export function attempt(name, job) {
  waiting.delete(name);
  return job().catch((error) => report(error, { [name]: () => attempt(name, job) }));
}

function retry() {
  const retries = [...waiting.values()];
  waiting.clear();
  for (const run of retries) run();
}

/** Takes back the news that the engine has stopped, and does what had to wait.
 * @param {string} name That of the job which it answered.
 */
export function engineAnswered(name) {
  waiting.delete(name);
  if (box.dataset.kind === "silence") dismiss();
  retry();
}

export function dismiss() {
  box.hidden = true;
}
