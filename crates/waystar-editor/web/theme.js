// Light and dark. The colours themselves are in style/colours.css, for the canvases too.

import { find } from "./dom.js";

const NAMES = /** @type {const} */ ([
  "stage",
  "floor",
  "wall",
  "rough",
  "unpriced",
  "line",
  "open",
  "open-edge",
  "closed",
  "current",
  "path",
  "start",
  "goal",
  "text",
  "faint",
  "panel",
  "accent",
  "bad",
  "link",
]);

/** @typedef {(typeof NAMES)[number]} ColourName */

/** Each as `#rrggbb`. */
export const colours = /** @type {Record<ColourName, string>} */ ({});
export const FONT = "system-ui, sans-serif";
export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function apply() {
  root.dataset.theme = localStorage.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light");
  const style = getComputedStyle(root);
  for (const name of NAMES) colours[name] = style.getPropertyValue(`--${name}`).trim();
  dispatchEvent(new Event("themechange"));
}

find("#theme").onclick = () => {
  const toDark = root.dataset.theme !== "dark";
  if (toDark === systemIsDark.matches) localStorage.removeItem("theme");
  else localStorage.setItem("theme", toDark ? "dark" : "light");
  apply();
};
systemIsDark.onchange = apply;
apply();
