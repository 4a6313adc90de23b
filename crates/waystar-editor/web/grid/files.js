// Maps as they come from files, lessons and generators, and as they are saved.

import { ask, json } from "../engine.js";
import { reworded } from "../words.js";
import { LESSONS } from "./lessons.js";
import { fromEngine, toFile, withRules } from "./map.js";
import { USUAL_SEARCH, settingsFrom } from "./work.js";

/** @import {Reading} from "../reading.js" */
/** @import {GridMap} from "./map.js" */
/** @import {Search, Settings, State} from "./work.js" */
/** @typedef {Awaited<ReturnType<typeof ask>>} Answer */

/** @param {File[]} files @param {Reading} [reading] */
export function read(files, reading = {}) {
  return ask({ ask: "open", names: files.map((file) => file.name), reading }, { parts: files });
}

/** @param {File[]} files */
export async function isSavedMap([file]) {
  return /"format":\s*"waystar-map"/.test(await file.slice(0, 200).text());
}

/** @param {string} name @returns {Promise<State>} */
export async function lessonState(name) {
  const { art, world, rules = {}, settings } = LESSONS[name];
  const { head, parts } = await read([new File([art.replaceAll(" ", "")], name)]);
  const map = withRules(fromEngine(name, { ...json(parts[0]), world }, head.open_ends), rules);
  return { map, settings: settingsFrom(settings), lesson: name };
}

/** The work that a file holds, and what to say of it. @param {Answer} answer */
export function opened({ head, parts }) {
  const file = json(parts[0]);
  const map = fromEngine(head.name, file, head.open_ends);
  const missing = [file.start ? [] : "start", file.goals[0] ? [] : "destination"].flat();
  const sentences = [
    `Opened ${head.name} (${head.format ?? "prepared"}, ${map.ground.width}×${map.ground.height}).`,
    ...head.notes.map((/** @type {string} */ note) => `Note: ${reworded(note)}.`),
  ];
  if (missing[0]) {
    const what = missing.join(" or ");
    sentences.push(`It marks no ${what}, so the editor chose; drag the marks where you want them.`);
  }
  /** @type {State} */
  const state = { map, settings: settingsFrom(head.settings), lesson: head.settings?.lesson };
  return { state, news: sentences.join(" "), hasNotes: head.notes.length > 0 };
}

/** A new map with the size and the rules of this one. @param {GridMap} old @param {string} kind */
export async function generated({ ground: { width, height, rules, world } }, kind) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const { head, parts } = await ask({ ask: "generate", kind, width, height, seed });
  const made = fromEngine(kind, { ...json(parts[0]), world: { hex: world?.hex } }, head.open_ends);
  const flat = { max_slope: undefined, climb_cost: undefined, slope_cost: undefined };
  const map = withRules(made, { ...rules, ...flat, costs: [] });
  // The generator knows nothing of the agent's size.
  const { ends } = (await ask({ ask: "fit-ends" }, { parts: [toFile(map)] })).head;
  if (!ends) return map;
  const [start, goal] = ends.map((/** @type {number[]} */ [x, y]) => ({ x, y }));
  return { ...map, start, goals: [goal] };
}

/** @param {State} state @param {string | undefined} lesson */
export function saved({ map, settings }, lesson) {
  const name = `${map.name.replace(/\.\w+$/, "")}.json`;
  return new File([toFile(map, { ...settings, lesson })], name, { type: "application/json" });
}

/** What the command needs beside the saved file to find this search's cost.
 * @param {Settings} settings
 * @param {Search} search
 * @param {boolean} isOptimal Then any algorithm gives the same cost.
 */
export function flagsFor({ nearest }, search, isOptimal) {
  /** @type {(keyof Search)[]} */
  const method = isOptimal ? [] : ["algorithm", "heuristic", "heuristic_weight", "tie_break"];
  const unusual = [...method, /** @type {const} */ ("diagonal")].filter(
    (name) => search[name] !== USUAL_SEARCH[name],
  );
  const flags = unusual.map((name) => `--${name.replace("_", "-")} ${search[name]}`);
  return [...flags, ...(nearest ? ["--nearest"] : [])].join(" ");
}
