// The page's one way to the engine.

import { Refusal } from "./errors.js";
import { exchange } from "./exchange.js";

/** @typedef {{message: string, unpriced: string | null}} RefusalFacts */

/**
 * Asks the engine. A message is a JSON head and then parts, each led by its length.
 * @param {{ask: string} & Record<string, unknown>} head
 * @param {{parts?: Blob[], signal?: AbortSignal}} [extras] An aborted request stops its search.
 * @returns {Promise<{head: any, parts: Uint8Array<ArrayBuffer>[]}>}
 */
export async function ask(head, { parts = [], signal } = {}) {
  const contents = await Promise.all(parts.map((part) => part.arrayBuffer()));
  const pieces = [
    new TextEncoder().encode(JSON.stringify(head)),
    ...contents.map((content) => new Uint8Array(content)),
  ];
  const request = new Uint8Array(pieces.reduce((sum, piece) => sum + framed(piece.length), 0));
  let end = 0;
  for (const piece of pieces) {
    new DataView(request.buffer).setUint32(end, piece.length, true);
    request.set(piece, end + 4);
    end += framed(piece.length);
  }
  const buffer = await exchange(request.buffer, signal);
  const received = [];
  for (let offset = 0; offset < buffer.byteLength;) {
    const length = new DataView(buffer).getUint32(offset, true);
    received.push(new Uint8Array(buffer, offset + 4, length));
    offset += framed(length);
  }
  const answer = json(received[0]);
  if (answer.refusal) throw new Refusal(answer.refusal.message);
  return { head: answer, parts: received.slice(1) };
}

/** The bytes that a part takes, with its length and its padding. @param {number} length */
function framed(length) {
  return 4 + length + (-length & 3);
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
