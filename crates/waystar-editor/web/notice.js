// The one message that stands over the page.

import { find } from "./dom.js";
import { Silence } from "./engine.js";

const box = find("#notice");
const retryButton = find("#notice-retry");
let timer = 0;
find("#notice-close").onclick = dismiss;

/**
 * @param {string} text
 * @param {"news" | "note" | "error" | "silence"} [kind] News goes away by itself.
 * @param {() => void} [retry]
 */
export function notify(text, kind = "news", retry) {
  clearTimeout(timer);
  box.dataset.kind = kind;
  box.hidden = false;
  find("#notice-text").textContent = text;
  retryButton.hidden = !retry;
  retryButton.onclick = () => {
    dismiss();
    retry?.();
  };
  if (kind === "news") timer = window.setTimeout(dismiss, 5000);
}

/** @param {unknown} error @param {() => void} [retry] What to do once the engine is back. */
export function report(error, retry) {
  if (error instanceof Silence) {
    const advice = `Start it again with “waystar ui --port ${location.port}”.`;
    notify(`Waystar has stopped. You can still draw and save. ${advice}`, "silence", retry);
  } else if (error instanceof Error && error.name !== "AbortError") {
    notify(error.message, "error");
  }
}

/** Takes back the news that the engine has stopped. */
export function engineAnswered() {
  if (box.dataset.kind === "silence") dismiss();
}

export function dismiss() {
  box.hidden = true;
}
