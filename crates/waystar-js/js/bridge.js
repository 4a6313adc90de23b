// How values cross between JavaScript and Rust. `src/bridge/` is the other half, and says why.

import { CODE } from "./wasm.js";

/** @import {ErrorKind} from "./types.js" */

/** Bad input. A search that finds no path is no error, but a result with a reason. */
export class WaystarError extends Error {
  name = "WaystarError";
  /** @type {ErrorKind} */
  kind;
  /** Where in a file, counted from 1. @type {number | null} */
  line = null;
  /** @type {number | null} */
  column = null;
  /** @type {[number, number] | null} */
  cell = null;
  /** The terrain or the option that it is about. @type {string | null} */
  subject = null;

  /** @param {ErrorKind} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {string} message */
export function invalid(message) {
  return new WaystarError("invalid-input", message);
}

/** The key under which an object tells the number that Rust knows it by. */
export const HANDLE = Symbol("handle");
/** Deeper than any argument needs to be, so that a value which holds itself is refused. */
const DEEPEST = 8;
/** Of calls that callbacks make. WebAssembly has a small stack, and would overrun it unnoticed. */
const MOST_CALLBACKS = 96;

/** What Rust is building. @type {any[]} */
const stack = [];
/** The callbacks of the calls under way. @type {Function[]} */
const callbacks = [];
/** What the last callback threw. @type {unknown} */
let thrown;
/** @type {Map<number, string>} */
const names = new Map();
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Addresses arrive signed, and memory is replaced when it grows.
 * @template T
 * @param {new (buffer: ArrayBuffer, start: number, length: number) => T} Type
 * @param {number} start
 * @param {number} length
 */
function view(Type, start, length) {
  return new Type(wasm.memory.buffer, start >>> 0, length >>> 0);
}

/** @type {Record<string, (one: number, other: number) => unknown>} */
const host = {
  nothing: () => void stack.push(null),
  flag: (flag) => void stack.push(flag !== 0),
  number: (number) => void stack.push(number),
  point: (x, y) => void stack.push([x, y]),
  text: (start, length) => void stack.push(decoder.decode(view(Uint8Array, start, length))),
  name(start, length) {
    // One name can be the start of another.
    const key = start * 64 + length;
    if (!names.has(key)) names.set(key, decoder.decode(view(Uint8Array, start, length)));
    stack.push(names.get(key));
  },
  bytes: (start, length) => void stack.push(view(Uint8Array, start, length).slice()),
  integers: (start, length) => void stack.push(view(Int32Array, start, length).slice()),
  numbers: (start, length) => void stack.push(view(Float64Array, start, length).slice()),
  list: (length) => void stack.push(stack.splice(stack.length - length, length)),
  record(length) {
    /** @type {Record<string, unknown>} */
    const record = {};
    const first = stack.length - 2 * length;
    for (let at = first; at < stack.length; at += 2) record[stack[at]] = stack[at + 1];
    stack.length = first;
    stack.push(record);
  },
  call(number) {
    try {
      put(callbacks[number](stack.pop()), 0);
      return true;
    } catch (error) {
      thrown = error;
      return false;
    }
  },
  milliseconds: () => performance.now(),
};

/** @type {any} */
const wasm = instantiate();

function instantiate() {
  const bytes = new Uint8Array(CODE.length);
  for (let at = 0; at < CODE.length; at++) bytes[at] = CODE.charCodeAt(at);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host });
  /** @type {Function} */ (exports.begin)();
  return exports;
}

/** Copies a value to Rust's stack. @param {any} value @param {number} depth */
function put(value, depth) {
  if (typeof value === "number") return wasm.push_number(value);
  if (value === undefined || value === null) return wasm.push_nothing();
  if (typeof value === "boolean") return wasm.push_flag(value);
  if (typeof value === "function") return wasm.push_function(callbacks.push(value) - 1);
  if (typeof value === "string") return (putBytes(encoder.encode(value)), wasm.make_text());
  if (typeof value !== "object") throw invalid(`no argument can be a ${typeof value}`);
  if (depth > DEEPEST) throw invalid("an argument is nested too deeply");
  if (Array.isArray(value)) {
    const isPair = value.length === 2 && typeof value[0] === "number";
    if (isPair && typeof value[1] === "number") return wasm.push_point(value[0], value[1]);
  } else if (HANDLE in value) {
    return wasm.push_number(value[HANDLE]);
  } else if (typeof value.x === "number" && typeof value.y === "number") {
    const { x, y, z } = value;
    return typeof z === "number" ? wasm.push_place(x, y, z) : wasm.push_point(x, y);
  } else if (value instanceof Uint8Array || value instanceof ArrayBuffer) {
    return putBytes(new Uint8Array(value));
  } else if (ArrayBuffer.isView(value)) {
    const numbers = /** @type {Float64Array} */ (value);
    return view(Float64Array, wasm.push_numbers(numbers.length), numbers.length).set(numbers);
  } else if (value instanceof Map || !(Symbol.iterator in value)) {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    for (const entry of entries) for (const part of entry) put(part, depth + 1);
    return wasm.make_record(entries.length);
  }
  let length = 0;
  for (const item of value) {
    put(item, depth + 1);
    length++;
  }
  wasm.make_list(length);
}

/** @param {Uint8Array} bytes */
function putBytes(bytes) {
  view(Uint8Array, wasm.push_bytes(bytes.length), bytes.length).set(bytes);
}

/**
 * Runs one of Rust's operations. However that ends, both sides are left as they were found.
 * @param {string} operation
 * @param {unknown[]} values As many as it takes.
 * @returns {any}
 */
export function call(operation, ...values) {
  const [theirs, ours, functions] = [wasm.height(), stack.length, callbacks.length];
  const pointer = wasm.__stack_pointer.value;
  if (functions > MOST_CALLBACKS)
    throw new WaystarError("too-large", "searches are nested too deeply");
  let failure;
  try {
    for (const value of values) put(value, 0);
    if (wasm[operation]()) return stack.pop();
    failure = stack.pop();
  } catch (error) {
    wasm.__stack_pointer.value = pointer;
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // A panic leaves its message, and a lack of memory leaves none.
    const said = stack.length > ours && /^panicked/.test(stack.at(-1)) ? stack.pop() : "";
    failure = said ? { kind: "internal", message: said } : OUT_OF_MEMORY;
  } finally {
    wasm.cut_to(theirs);
    if (stack.length > ours) stack.length = ours;
    if (callbacks.length > functions) callbacks.length = functions;
  }
  if (failure) throw Object.assign(new WaystarError(failure.kind, failure.message), failure);
  const error = thrown;
  thrown = undefined;
  throw error;
}

const OUT_OF_MEMORY = { kind: "out-of-memory", message: "WebAssembly has no more memory" };

/** @param {number} handle */
export function release(handle) {
  wasm.release(handle);
}
