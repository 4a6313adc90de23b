// Graphs as files. A saved one is an edge list that the command reads, under a title line that holds
// the rest of the drawing: `# waystar-graph 1`, and then JSON with its special characters escaped.

import { ask } from "../engine.js";
import { Refusal } from "../errors.js";
import { USUAL_METHOD, count, reworded, withUsual } from "../words.js";
import { USUAL_SHEET, sheetFor } from "./graph.js";
import { layOut } from "./layout.js";

/** @import {Reading} from "../reading.js" */
/** @import {Edge, Graph} from "./graph.js" */
/** @import {State} from "./main.js" */
/** @typedef {{state: State, news: string[], hasNotes?: boolean}} Opened */

const TITLE = /^"?# waystar-graph (\d+) ([^\s,;"]*)/;
const LONGEST_TITLE = 1 << 20;

/** @param {File[]} files */
export async function isSavedGraph([file]) {
  return TITLE.test(await file.slice(0, 200).text());
}

/** A name as a file has it: one that a spreadsheet would run as a formula follows an apostrophe.
 * @param {string} name
 */
function idOf(name) {
  return /^[=+\-@\t\r]/.test(name) && Number.isNaN(Number(name)) ? `'${name}` : name;
}

/** @param {Graph} graph @param {string} ending @param {(string | number)[][]} rows */
function table({ name }, ending, rows) {
  const quoted = (/** @type {string | number} */ field) =>
    typeof field === "string" && /[",;\t\r\n]/.test(field)
      ? `"${field.replaceAll('"', '""')}"`
      : field;
  const lines = rows.map((row) => `${row.map(quoted).join()}\n`);
  return new File(lines, name.replace(/\.\w+$/, "") + ending, { type: "text/csv" });
}

/** @param {State} state @param {string | undefined} lesson */
export function saved({ graph, search }, lesson) {
  const { sheet, nodes, edges, isDirected, start, goals } = graph;
  const drawing = { sheet, nodes, is_directed: isDirected, start, goals, search, lesson };
  const type = isDirected ? "Directed" : "Undirected";
  return table(graph, ".csv", [
    [`# waystar-graph 1 ${encodeURIComponent(JSON.stringify(drawing))}`],
    ["source", "target", "weight", "type"],
    ...edges.map((it) => [idOf(nodes[it.from].name), idOf(nodes[it.to].name), it.weight, type]),
  ]);
}

/** What `--coordinates` and `--estimates` read. @param {Graph} graph */
export function savedNodes(graph) {
  const rows = graph.nodes.map(({ name, x, y, h }) => [idOf(name), x, y, h]);
  return table(graph, "-nodes.csv", [["id", "x", "y", "h"], ...rows]);
}

/**
 * Reads a graph with any tables of its nodes, or such tables alone for the graph that is shown.
 * @param {File[]} files
 * @param {State} shown
 * @param {Reading} [reading] Given, it says that a single file is a graph.
 * @returns {Promise<Opened>}
 */
export async function read(files, shown, reading) {
  const asGraph = (/** @type {File} */ file) => async () =>
    withTables(
      await readGraph(file, reading),
      files.filter((other) => other !== file),
    );
  const asTables = () => withTables({ state: shown, news: [] }, files);
  // A table of nodes can pass for an edge list, but not the other way round.
  const tries = [...(reading ? [] : [asTables]), ...files.map(asGraph)];
  const isOfNodes = /^\W*id\W/i.test(await files[0].slice(0, 20).text()) && files.length === 1;
  let fault;
  for (const attempt of tries) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = isOfNodes ? (fault ?? error) : error;
    }
  }
  throw fault;
}

/** @param {File} file @param {Parameters<typeof ask>[0]} request */
function askAbout(file, request) {
  return ask(request, { parts: [file] }).then(
    ({ head }) => head,
    (error) => {
      throw error instanceof Refusal ? new Refusal(`${file.name}: ${error.message}`) : error;
    },
  );
}

/** @param {Opened} opened @param {File[]} files @returns {Promise<Opened>} */
async function withTables(opened, files) {
  let { graph, search } = opened.state;
  const [ids, news] = [graph.nodes.map(({ name }) => idOf(name)), [...opened.news]];
  for (const file of files) {
    const { places, estimates } = await askAbout(file, { ask: "open-nodes", ids });
    const nodes = graph.nodes.map((node, index) => {
      const [x, y] = places?.[index] ?? [node.x, node.y];
      return { ...node, x, y, h: estimates?.[index] ?? node.h };
    });
    graph = { ...graph, nodes, sheet: places ? sheetFor(nodes) : graph.sheet };
    if (estimates) search = { ...search, heuristic: "typed" };
    const taken = [places && "places", estimates && "estimates"].filter(Boolean).join(" and ");
    news.push(`Took the nodes' ${taken} from ${file.name}.`);
  }
  return { ...opened, state: { ...opened.state, graph, search }, news };
}

/** @param {File} file @param {Reading} [reading] @returns {Promise<Opened>} */
async function readGraph(file, reading = {}) {
  const top = await file.slice(0, LONGEST_TITLE).text();
  const drawing = drawingIn(top, file.name);
  // The engine takes no list without an edge.
  const isBare = drawing && top.trim().split("\n").length <= 2;
  /** @type {{ids: string[], edges: Edge[], notes: string[], format: string, is_directed?: boolean, places?: number[][]}} */
  const list = isBare
    ? { ids: [], edges: [], notes: [], format: "edge-list" }
    : await askAbout(file, { ask: "open-graph", reading });

  const nodes = drawing?.nodes ?? [];
  const known = nodes.length;
  const places = list.ids.map((id) => {
    const place = nodes.findIndex(({ name }) => idOf(name) === id);
    return place >= 0 ? place : nodes.push({ name: id, x: 0, y: 0, h: 0 }) - 1;
  });
  if (nodes.length === 0) throw new Refusal(`${file.name}: the graph has no nodes`);
  const edges = list.edges.map((it) => ({ ...it, from: places[it.from], to: places[it.to] }));
  const isPlaced = nodes.length === known;
  if (!isPlaced) {
    const given = list.places?.map(([x, y]) => ({ x, y })) ?? layOut(nodes.length, edges);
    given.forEach((place, index) => Object.assign(nodes[index], place));
  }
  const isNode = (/** @type {any} */ index) => Number.isInteger(index) && index in nodes;
  const goals = drawing?.goals.filter(isNode) ?? [];
  /** @type {Graph} */
  const graph = {
    name: file.name,
    sheet: isPlaced && drawing ? drawing.sheet : sheetFor(nodes),
    nodes,
    edges,
    isDirected: list.is_directed ?? drawing?.isDirected ?? true,
    start: isNode(drawing?.start) ? drawing?.start : 0,
    goals: goals.length > 0 ? goals : [nodes.length - 1],
  };
  const size = `${count(nodes.length, "node")}, ${count(edges.length, "edge")}`;
  const news = [
    `Opened ${file.name} (${list.format}, ${size}).`,
    ...list.notes.map((note) => `Note: ${reworded(note)}.`),
  ];
  if (!drawing) {
    const ways = graph.isDirected ? "Its edges are one-way until you say otherwise. " : "";
    news.push(`${ways}The editor chose the start and the destination.`);
  }
  const state = { graph, search: drawing?.search ?? USUAL_METHOD, lesson: drawing?.lesson };
  return { state, news, hasNotes: list.notes.length > 0 };
}

/** What the title line holds, if the editor wrote it. @param {string} top @param {string} name */
function drawingIn(top, name) {
  const [, version, data] = TITLE.exec(top) ?? [];
  if (!version) return undefined;
  if (version !== "1")
    throw new Refusal(`${name} has version ${version}, and this release reads version 1`);
  try {
    const given = JSON.parse(decodeURIComponent(data));
    /** @type {Graph["nodes"]} */
    const nodes = given.nodes.map((/** @type {unknown} */ node) =>
      withUsual({ name: "", x: 0, y: 0, h: 0 }, node),
    );
    const sheet = withUsual(USUAL_SHEET, given.sheet);
    const isSound =
      sheet.unit > 0 && [sheet.width, sheet.height].every((it) => it >= 1 && it < 1e3);
    return {
      nodes,
      sheet: isSound ? sheet : sheetFor(nodes),
      isDirected: given.is_directed === true,
      start: given.start,
      goals: [...given.goals],
      search: withUsual(USUAL_METHOD, given.search),
      lesson: given.lesson,
    };
  } catch {
    throw new Refusal(`${name}: its first line is damaged; without that line, the edges will open`);
  }
}
