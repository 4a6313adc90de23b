// A link holds a whole file, after a `#` so that it reaches no server: `#v1.` and then the file,
// deflated and in URL-safe Base64.

import { LARGEST_REQUEST } from "../engine.js";

/** Chromium opens no longer address. */
export const LONGEST_LINK = 2_000_000;

/** @param {Blob} file */
export async function linkTo(file) {
  const deflated = new Response(file.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#v1.${safe}`;
}

/** @param {string} text */
export function isLink(text) {
  return /#v\d+\./.test(text);
}

/** The file in a link, whichever address stands before it. @param {string} link */
export async function fileIn(link) {
  // Mail programs break long lines.
  const [, version, data] = /#v(\d+)\.([\w-]*)/.exec(link.replace(/\s/g, "")) ?? [];
  if (!version) throw new Error("That is not a link to a map: it has no “#v1.” in it.");
  if (version !== "1")
    throw new Error(`The link has version ${version}, and this release reads version 1.`);
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > LARGEST_REQUEST) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Blob([await new Response(inflated.pipeThrough(limit)).arrayBuffer()]);
  } catch {
    throw new Error("The link is damaged or cut short. Ask for it again, or for a saved file.");
  }
}
