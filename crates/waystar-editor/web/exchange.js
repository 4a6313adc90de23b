// Carries a message to the engine of `waystar ui`. The playground replaces this file.

import { Refusal, Silence } from "./errors.js";

/** @param {ArrayBuffer} body @param {AbortSignal} [signal] */
export async function exchange(body, signal) {
  try {
    const response = await fetch("engine", { method: "POST", body, signal });
    if (!response.ok) throw new Refusal(await response.text());
    return await response.arrayBuffer();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Silence(`Start it again with “waystar ui --port ${location.port}”.`);
  }
}
