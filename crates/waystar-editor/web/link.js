// A link holds a whole file, after a `#` so that it reaches no server: `#v1.` for a map or
// `#graph1.` for a graph, and then the file, deflated and in URL-safe Base64.

import { LARGEST_REQUEST } from "./engine.js";

/** Chromium opens no longer address. */
export const LONGEST_LINK = 2_000_000;

/** @param {"grid" | "graph"} kind @param {Blob} file */
export async function linkTo(kind, file) {
  const deflated = new Response(file.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#${kind === "grid" ? "v" : kind}1.${safe}`;
}

/** @param {string} text */
export function isLink(text) {
  return /#(v|graph)\d+\./.test(text);
}

/** The file in a link, whatever stands before or after it.
 * @param {string} text
 * @returns {Promise<{kind: "grid" | "graph", file: Blob}>}
 */
export async function fileIn(text) {
  const [, kind, version, rest] = /#(v|graph)(\d+)\.([\w\s>-]*)/.exec(spaced(text)) ?? [];
  if (!version) throw new Error("That is not a link to a map: it has no “#v1.” in it.");
  if (version !== "1")
    throw new Error(`The link has version ${version}, and this release reads version 1.`);
  // Mail programs break long lines, so only the data can tell which of these words are its own.
  const words = rest.split(/[\s>]+/);
  for (let [least, most] = [1, words.length]; least <= most;) {
    const middle = (least + most) >> 1;
    const file = await inflated(words.slice(0, middle).join(""));
    if (file instanceof Blob) return { kind: kind === "v" ? "grid" : "graph", file };
    if (file === "too short") least = middle + 1;
    else most = middle - 1;
  }
  throw new Error("The link is damaged or cut short. Ask for it again, or for a saved file.");
}

/** An address bar writes the spaces in a pasted text as codes. @param {string} text */
function spaced(text) {
  return text.replace(/%(20|0A|0D|3E)/gi, " ");
}

/** @param {string} data @returns {Promise<Blob | "too short" | "too long">} */
async function inflated(data) {
  // One character over a multiple of four holds no whole byte.
  const whole = data.length % 4 === 1 ? data.slice(0, -1) : data;
  const text = atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > LARGEST_REQUEST) output.error();
      else output.enqueue(chunk);
    },
  });
  const { readable, writable } = new DecompressionStream("deflate");
  const reading = new Response(readable.pipeThrough(limit)).arrayBuffer().catch(() => undefined);
  const writer = writable.getWriter();
  try {
    await writer.write(Uint8Array.from(text, (character) => character.charCodeAt(0)));
  } catch {
    return "too long";
  }
  writer.close().catch(() => {});
  const bytes = await reading;
  return bytes ? new Blob([bytes]) : "too short";
}
