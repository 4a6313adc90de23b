// The settings beside the graph, and the field that opens on it for a weight or an h.

import { find, make, setText } from "../dom.js";
import { fill, fillForm, fillMethod, onValidChange, reject, restore, valueOf } from "../fields.js";
import { changed, nameOfEdge } from "./graph.js";

/** @import {Point} from "../surface.js" */
/** @import {Graph, Part} from "./graph.js" */
/** @import {Work} from "./main.js" */

/** @param {Graph} graph @param {Part} part @returns {[string, number]} */
function figureOf(graph, { node, edge }) {
  return node === undefined
    ? [`Cost of ${nameOfEdge(graph, graph.edges[edge])}`, graph.edges[edge].weight]
    : [`h of ${graph.nodes[node].name}`, graph.nodes[node].h];
}

export class Forms {
  #search = find("#graph-search", HTMLFormElement);
  #parts = find("#graph-parts", HTMLFormElement);
  #prompt = find("#prompt", HTMLFormElement);
  #typed = find("#prompt input", HTMLInputElement);
  /** The part that each field is about. @type {WeakMap<HTMLInputElement, Part>} */
  #owners = new WeakMap();

  /** @param {Work} work @param {HTMLElement} canvas */
  constructor(work, canvas) {
    this.work = work;
    onValidChange(this.#search, (input) => {
      const search = { ...work.state.search, [input.name]: valueOf(input) };
      if (search.algorithm === "bfs") search.tie_break = "deepest";
      work.commit({ search });
    });
    for (const form of [this.#parts, this.#prompt])
      onValidChange(form, (input) => this.#change(input));
    this.#typed.onblur = () => (this.#prompt.hidden = true);
    this.#typed.onkeydown = (event) => {
      if (event.key === "Escape") restore(this.#typed);
      else if (event.key !== "Enter") return;
      event.preventDefault();
      canvas.focus({ preventScroll: true });
    };
  }

  /** Opens the field for a part's figure. @param {Part} part @param {Point} place On the canvas. */
  prompt(part, { x, y }) {
    const [name, value] = figureOf(this.work.state.graph, part);
    this.#owners.set(this.#typed, part);
    setText(find("span", HTMLElement, this.#prompt), name);
    fill(this.#typed, value);
    this.#prompt.style.setProperty("--x", `${x}px`);
    this.#prompt.style.setProperty("--y", `${y}px`);
    this.#prompt.hidden = false;
    this.#typed.focus({ preventScroll: true });
    this.#typed.select();
  }

  /** Enters what has been typed on the graph. */
  closePrompt() {
    this.#typed.blur();
  }

  show() {
    const { graph, search } = this.work.state;
    fillMethod(this.#search, search);
    fillForm(this.#parts, { is_directed: graph.isDirected });
    setText(find("#graph-name"), graph.name);
    this.#rows("#node-rows", graph.nodes.length, (node) => ({ node })).forEach((row, node) => {
      const [name, h] = row.querySelectorAll("input");
      name.ariaLabel = `Name of node ${node + 1}`;
      fill(name, graph.nodes[node].name);
      this.#showFigure(h, { node });
    });
    this.#rows("#edge-rows", graph.edges.length, (edge) => ({ edge })).forEach((row, edge) => {
      setText(row.children[0], nameOfEdge(graph, graph.edges[edge]));
      this.#showFigure(find("input", HTMLInputElement, row), { edge });
    });
  }

  /** @param {HTMLInputElement} input @param {Part} part */
  #showFigure(input, part) {
    const [name, value] = figureOf(this.work.state.graph, part);
    input.ariaLabel = name;
    fill(input, value);
  }

  /** Rows are kept from one edit to the next, and so keep the focus.
   * @param {string} selector
   * @param {number} count
   * @param {(index: number) => Part} partOf
   */
  #rows(selector, count, partOf) {
    const list = find(selector);
    while (list.children.length > count) list.lastElementChild?.remove();
    while (list.children.length < count) {
      const part = partOf(list.children.length);
      const name = part.node === undefined ? make("span") : make("input", { required: true });
      const figure = make("input", { type: "number", min: "0", step: "any", required: true });
      const row = make("div", { className: "part" }, name, figure);
      for (const input of row.querySelectorAll("input")) this.#owners.set(input, part);
      list.append(row);
    }
    return [...list.children];
  }

  /** @param {HTMLInputElement} input */
  #change(input) {
    const [{ work }, part] = [this, this.#owners.get(input)];
    const { graph, search } = work.state;
    if (!part) return work.commit({ graph: { ...graph, isDirected: input.checked } });
    if (input.type !== "number") return this.#rename(input, part);
    const value = input.valueAsNumber;
    if (part.node === undefined)
      return work.commit({ graph: changed(graph, part, { weight: value }) });
    // Whoever types an h means it to count.
    work.commit({
      graph: changed(graph, part, { h: value }),
      search: { ...search, heuristic: "typed" },
    });
  }

  /** @param {HTMLInputElement} input @param {Part} part */
  #rename(input, part) {
    const [{ graph }, name] = [this.work.state, input.value.trim().replace(/\s+/g, " ")];
    if (!name) return reject(input, "A node needs a name.");
    if (graph.nodes.some((node, index) => node.name === name && index !== part.node))
      return reject(input, `Another node is called ${name}.`);
    this.work.commit({ graph: changed(graph, part, { name }) });
  }
}
