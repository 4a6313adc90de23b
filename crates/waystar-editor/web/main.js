// Starts the three tabs, and gives each its keys.

import { find } from "./dom.js";
import { finish, isTextField, isUnfinished, restore } from "./fields.js";
import { Files } from "./files.js";
import "./focus.js";
import { startGraph } from "./graph/main.js";
import { startGrid } from "./grid/main.js";
import { startPuzzle } from "./puzzle/main.js";
import { startRecent } from "./recent.js";

/** @import {Kind} from "./keep.js" */

/** @type {Kind[]} */
const KINDS = ["grid", "graph", "puzzle"];

const [grid, graph, puzzle] = await Promise.all([startGrid(), startGraph(), startPuzzle()]);
const tabs = { grid, graph, puzzle };
const files = new Files({ grid, graph }, show);
let shown = KINDS[0];

/** @param {Kind} wanted */
function show(wanted) {
  shown = wanted;
  sessionStorage.setItem("shown", wanted);
  for (const kind of KINDS) {
    const tab = find(`#${kind}-tab`);
    tab.ariaSelected = String(kind === wanted);
    tab.tabIndex = kind === wanted ? 0 : -1;
    find(`#${kind}`).hidden = kind !== wanted;
  }
  files.serve(wanted);
}

for (const kind of KINDS) find(`#${kind}-tab`).onclick = () => show(kind);
find("[role=tablist]").onkeydown = ({ key }) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!way) return;
  show(KINDS[(KINDS.indexOf(shown) + way + KINDS.length) % KINDS.length]);
  find(`#${shown}-tab`).focus();
};
find("#help").onclick = () => find("#help-dialog", HTMLDialogElement).showModal();
startRecent((kind, state) => {
  tabs[kind].resume(state);
  show(kind);
});

/** Obeys a key that is pressed with Ctrl, and says whether it was a command.
 * @param {KeyboardEvent} event
 */
function command({ key, shiftKey, target }) {
  const [letter, { work }] = [key.toLowerCase(), tabs[shown]];
  const typing = isTextField(target) && isUnfinished(target) ? target : undefined;
  if (letter === "z" && !shiftKey) {
    if (typing) restore(typing);
    else work.undo();
  } else if (letter === "z" || letter === "y") {
    if (!typing) work.redo();
  } else if ((letter === "s" || letter === "o") && !shiftKey && shown !== "puzzle") {
    if (typing) finish(typing);
    find(letter === "s" ? "#save" : "#open").click();
  } else {
    return false;
  }
  return true;
}

/** @param {KeyboardEvent} event */
function shortcut({ key, target }) {
  if (isTextField(target)) return false;
  if (key === "?") find("#help").click();
  // A list would take any letter for the start of an entry's name, and choose that entry.
  const wouldChoose = target instanceof HTMLSelectElement && /^\S$/.test(key);
  return tabs[shown].obey(key.toLowerCase()) || wouldChoose;
}

addEventListener("keydown", (event) => {
  const isInDialog = event.target instanceof Element && event.target.closest("dialog");
  if (event.defaultPrevented || event.altKey || isInDialog) return;
  if (event.ctrlKey || event.metaKey ? command(event) : shortcut(event)) event.preventDefault();
});

show(KINDS.find((kind) => kind === sessionStorage.getItem("shown")) ?? "grid");
await files.start();
document.body.ariaBusy = "false";
