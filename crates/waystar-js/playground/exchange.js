// Takes the place of the editor's `exchange.js`, so that the page needs no server.

import { Refusal, Silence } from "./errors.js";

/** Workers with nothing to do. The last one knows the map that was searched last. @type {Worker[]} */
const idle = [];

/** A worker hears nothing while it searches, so a search is stopped by ending its worker.
 * @param {ArrayBuffer} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<ArrayBuffer>}
 */
export function exchange(body, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker =
      idle.pop() ?? new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
    /** @param {unknown} error */
    const fail = (error) => {
      worker.terminate();
      reject(error);
    };
    const abort = () => fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    worker.onerror = () => fail(new Silence("Its engine could not be loaded."));
    worker.onmessage = ({ data }) => {
      signal?.removeEventListener("abort", abort);
      if (typeof data === "string") return fail(new Refusal(data));
      idle.push(worker);
      resolve(data);
    };
    worker.postMessage(body, [body]);
  });
}
