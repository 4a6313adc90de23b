// The page's one way to the engine. To run the engine elsewhere, replace `exchange`.

/** @typedef {{message: string, unpriced: string | null}} RefusalFacts */

/** The engine understood the request, and says why it has no answer. */
export class Refusal extends Error {}

/** The engine cannot be reached. */
export class Silence extends Error {}

/**
 * Asks the engine. A message is a JSON head and then parts, each led by its length.
 * @param {{ask: string} & Record<string, unknown>} head
 * @param {{parts?: Blob[], signal?: AbortSignal}} [extras] An aborted request stops its search.
 * @returns {Promise<{head: any, parts: Uint8Array<ArrayBuffer>[]}>}
 */
export async function ask(head, { parts = [], signal } = {}) {
  const framed = [new Blob([JSON.stringify(head)]), ...parts].flatMap((part) => [
    Uint32Array.of(part.size),
    part,
    new Uint8Array(-part.size & 3),
  ]);
  const buffer = await exchange(await new Blob(framed).arrayBuffer(), signal);
  const received = [];
  for (let offset = 0; offset < buffer.byteLength;) {
    const length = new DataView(buffer).getUint32(offset, true);
    received.push(new Uint8Array(buffer, offset + 4, length));
    offset += 4 + length + (-length & 3);
  }
  const answer = json(received[0]);
  if (answer.refusal) throw new Refusal(answer.refusal.message);
  return { head: answer, parts: received.slice(1) };
}

/** The most that a request may hold; the server has the same limit. */
export const LARGEST_REQUEST = 128 << 20;

/** @param {Uint8Array} part */
export function json(part) {
  return JSON.parse(new TextDecoder().decode(part));
}

/** @param {Uint8Array<ArrayBuffer>} part */
export function integers(part) {
  return new Uint32Array(part.buffer, part.byteOffset, part.length / 4);
}

/** @param {Uint8Array<ArrayBuffer>} part */
export function floats(part) {
  return new Float32Array(part.buffer, part.byteOffset, part.length / 4);
}

/**
 * @param {ArrayBuffer} body
 * @param {AbortSignal} [signal]
 */
async function exchange(body, signal) {
  try {
    const response = await fetch("engine", { method: "POST", body, signal });
    if (!response.ok) throw new Refusal(await response.text());
    return await response.arrayBuffer();
  } catch (error) {
    throw error instanceof TypeError ? new Silence(error.message) : error;
  }
}
