// Starts the two tabs, and gives each its keys.

import { find, isTyping } from "./dom.js";
import { startGrid } from "./grid/main.js";
import { startPuzzle } from "./puzzle/main.js";

/** @type {"grid" | "puzzle"} */
let shown = "grid";

/** @param {"grid" | "puzzle"} wanted */
function show(wanted) {
  shown = wanted;
  sessionStorage.setItem("shown", wanted);
  find("#map-actions").hidden = wanted !== "grid";
  for (const name of ["grid", "puzzle"]) {
    const tab = find(`#${name}-tab`);
    tab.ariaSelected = String(name === wanted);
    tab.tabIndex = name === wanted ? 0 : -1;
    find(`#${name}`).hidden = name !== wanted;
  }
}

find("#grid-tab").onclick = () => show("grid");
find("#puzzle-tab").onclick = () => show("puzzle");
find("[role=tablist]").onkeydown = ({ key }) => {
  if (key !== "ArrowLeft" && key !== "ArrowRight") return;
  show(shown === "grid" ? "puzzle" : "grid");
  find(`#${shown}-tab`).focus();
};
addEventListener("mapopened", () => show("grid"));
find("#help").onclick = () => find("#help-dialog", HTMLDialogElement).showModal();

show(sessionStorage.getItem("shown") === "puzzle" ? "puzzle" : "grid");
const [grid, puzzle] = await Promise.all([startGrid(), startPuzzle()]);
/** For each tab, what obeys its shortcuts. */
const keyHandlers = { grid, puzzle };

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey) return;
  const isCommand = event.ctrlKey || event.metaKey;
  // A list has no use for Ctrl-Z, and often still has the focus when its change is regretted.
  if (isTyping(event) && !(isCommand && event.target instanceof HTMLSelectElement)) return;
  const prefix = isCommand ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  if (event.key === "?") find("#help").click();
  else if (keyHandlers[shown](prefix + event.key.toLowerCase())) event.preventDefault();
});

document.body.ariaBusy = "false";
