// What each terrain costs: a row for each beside the map, and a question about one that has no cost.

import { find, make, setText } from "../dom.js";
import { fill, onValidChange } from "../fields.js";
import { FLOOR, WALL, costsOf, nameOf, withCost } from "./map.js";

/** @import {Cost} from "./map.js" */
/** @import {Work} from "./work.js" */

const MOST_LISTED = 16;

export class Terrains {
  #form = find("#terrains", HTMLFormElement);
  /** @type {{name: string, amount: HTMLInputElement, wall: HTMLInputElement, row: HTMLElement}[]} */
  #rows = [];
  #unpriced = "";

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
    onValidChange(this.#form, (input) => {
      const { type, checked, valueAsNumber } = input;
      const row = this.#rows.find(({ amount, wall }) => input === amount || input === wall);
      if (row) this.#price([row.name, type === "number" ? valueAsNumber : checked ? "wall" : 1]);
    });
    find("#price-wall").onclick = () => this.#price([this.#unpriced, "wall"]);
    find("#price-floor").onclick = () => this.#price([this.#unpriced, 1]);
    find("#price-mask").onclick = () => this.#price(["0", 1], ["1", "wall"]);
  }

  /** @param {string | undefined} name That of a terrain which has no cost, as the engine gives it. */
  askAbout(name) {
    this.#unpriced = name ?? "";
    find("#pricing").hidden = name === undefined;
    if (name === undefined) return;
    setText(find("#pricing code"), name);
    find("#price-mask").hidden = name !== "0" || !this.work.state.map.ground.terrains.includes(1);
  }

  /** Where there are too many, numbers that cost what they say give way. */
  show() {
    const { ground } = this.work.state.map;
    const costs = costsOf(ground);
    const all = [...ground.terrains.entries()].filter(([, it]) => it !== FLOOR && it !== WALL);
    const telling = all.length > MOST_LISTED ? all.filter(([code, it]) => it !== costs[code]) : all;
    const listed = telling.slice(0, MOST_LISTED);
    const names = listed.map(([, terrain]) => nameOf(terrain));
    if (String(names) !== String(this.#rows.map((row) => row.name))) {
      this.#rows = names.map(rowFor);
      find("#terrain-rows").replaceChildren(...this.#rows.map(({ row }) => row));
    }
    this.#form.hidden = listed.length === 0;
    listed.forEach(([code], place) => {
      const [{ amount, wall }, cost] = [this.#rows[place], costs[code]];
      fill(amount, Number.isFinite(cost) ? cost : "");
      amount.disabled = wall.checked = cost === Infinity;
    });
  }

  /** @param {[name: string, cost: Cost][]} prices */
  #price(...prices) {
    let { map } = this.work.state;
    for (const [name, cost] of prices)
      map = withCost(map, map.ground.terrains.find((it) => nameOf(it) === name) ?? name, cost);
    this.work.commit({ map });
  }
}

/** @param {string} name */
function rowFor(name) {
  const amount = make("input", { type: "number", min: "0.000001", step: "any", required: true });
  amount.ariaLabel = `Cost of ${name}`;
  const wall = make("input", { type: "checkbox", ariaLabel: `${name} is a wall` });
  const shown = make("code", { title: name }, name === " " ? "space" : name);
  const check = make("label", { className: "check" }, wall, "Wall");
  return { name, amount, wall, row: make("div", { className: "terrain" }, shown, amount, check) };
}
