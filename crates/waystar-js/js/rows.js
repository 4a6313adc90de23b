// Nested arrays as the flat ones that Rust takes.

import { invalid } from "./bridge.js";

/**
 * The sides of a map, the last axis first, and then its cells.
 * @param {any} given Nested arrays or strings, or an object with the sides and `data`.
 * @param {string[]} names Of the sides.
 */
export function flattened(given, names) {
  if (given?.data !== undefined) return [...names.map((name) => given[name]), packed([given.data])];
  const sides = [];
  let lines = [given];
  for (const name of names.toReversed()) {
    if (sides.length > 0) lines = lines.flatMap((line) => Array.from(line));
    // A string's length counts some characters twice.
    lines = lines.map((line) => (typeof line === "string" && name === "width" ? [...line] : line));
    const side = lines[0]?.length;
    if (typeof side !== "number" || typeof lines[0] === "string")
      throw invalid(`a map is nested arrays, or { ${names.join(", ")}, data }`);
    const odd = lines.findIndex((line) => line?.length !== side);
    if (odd >= 0) {
      const what = name === "width" ? "row" : "floor";
      throw invalid(
        `${what} ${odd} has a ${name} of ${lines[odd]?.length}, and the first of ${side}`,
      );
    }
    sides.unshift(side);
  }
  return [...sides, packed(lines)];
}

/** Numbers cross in one piece, and names one by one. @param {ArrayLike<unknown>[]} lines */
function packed(lines) {
  if (lines.length === 1 && !Array.isArray(lines[0])) return lines[0];
  const numbers = new Float64Array(lines.length * lines[0].length);
  let next = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++) {
      const value = line[at];
      if (typeof value !== "number") return lines.flatMap((line) => Array.from(line));
      numbers[next++] = value;
    }
  }
  return numbers;
}
