// The settings beside the map: the searches, the rules, what terrains cost, and the size.

import { field, fillForm, find, make, onValidChange, setText } from "../dom.js";
import { notify } from "../notice.js";
import { usesHeuristic, usesWeight } from "../words.js";
import { titleOf } from "./explain.js";
import { FLOOR, WALL, costsOf, faultOfSize, nameOf, resized, withCost, withRules } from "./map.js";
import { MOST_SEARCHES, USUAL_SEARCH } from "./work.js";

/** @import {Cost, Ground} from "./map.js" */
/** @import {Search, Settings, Work} from "./work.js" */

const MOST_TERRAINS_LISTED = 16;
const CLASSICS = ["bfs", "dijkstra", "astar"].map((algorithm) => ({ ...USUAL_SEARCH, algorithm }));

export class Forms {
  #chosen = 0;
  #search = find("#search-form", HTMLFormElement);
  #rules = find("#rules-form", HTMLFormElement);
  #size = find("#size-form", HTMLFormElement);

  /** @param {Work} work @param {() => void} redraw @param {() => void} playSoon */
  constructor(work, redraw, playSoon) {
    this.work = work;
    this.redraw = redraw;
    onValidChange(this.#search, (input) => this.#changeSearch(input));
    onValidChange(this.#rules, (input) => this.#changeRule(input));
    onValidChange(this.#size, () => this.#resize());
    find("#compare").onclick = () => {
      const { searches } = work.state.settings;
      this.#set({ searches: searches.length > 1 ? [searches[this.chosen]] : CLASSICS });
      if (searches.length === 1) playSoon();
    };
    find("#add-search").onclick = () => {
      const { searches } = work.state.settings;
      const unused = ["dijkstra", "greedy", "bfs", "astar"].find((name) =>
        searches.every((it) => it.algorithm !== name),
      );
      this.#chosen = searches.length;
      this.#set({ searches: [...searches, { ...USUAL_SEARCH, algorithm: unused ?? "astar" }] });
    };
    find("#remove-search").onclick = () => {
      this.#set({ searches: work.state.settings.searches.toSpliced(this.chosen, 1) });
    };
  }

  /** The search that the form and the side panel are about. */
  get chosen() {
    return Math.min(this.#chosen, this.work.state.settings.searches.length - 1);
  }

  /** @param {number} index */
  choose(index) {
    this.#chosen = index;
    this.show();
    this.redraw();
  }

  show() {
    const {
      map: { ground },
      settings: { searches, nearest, smooth, any_angle = false },
    } = this.work.state;
    const search = searches[this.chosen];
    const isComparing = searches.length > 1;
    fillForm(this.#search, { ...search, diagonal: search.diagonal ?? "" });
    field(this.#search, "heuristic").disabled = !usesHeuristic(search);
    field(this.#search, "heuristic_weight").disabled = !usesWeight(search);
    field(this.#search, "tie_break").disabled = ["bfs", "auto"].includes(search.algorithm);
    find("#own-diagonal").hidden = !isComparing && !search.diagonal;
    find("#remove-search").hidden = find("#which-search").hidden = !isComparing;
    find("#add-search").hidden = searches.length === MOST_SEARCHES;
    setText(find("#compare span"), isComparing ? "Stop comparing" : "Compare");
    const options = searches.map(
      (it, index) => new Option(`${index + 1}. ${titleOf(it)}`, String(index)),
    );
    field(this.#search, "which").replaceChildren(...options);
    fillForm(this.#search, { which: this.chosen });

    const { diagonal, charge, agent_size, agent_radius, step_costs } = ground.rules;
    const [straight, slanted] = step_costs.map((cost) => Number(cost.toPrecision(6)));
    fillForm(this.#rules, {
      diagonal,
      charge,
      agent_size,
      agent_radius,
      straight,
      slanted,
      nearest,
      smooth,
      any_angle,
    });
    fillForm(this.#size, { width: ground.width, height: ground.height });
    this.showTerrains(ground);
  }

  /** Prices the terrain that the engine called by this name. @param {string} name @param {Cost} cost */
  price(name, cost) {
    const { map } = this.work.state;
    const terrain = map.ground.terrains.find((it) => nameOf(it) === name) ?? name;
    this.work.commit({ map: withCost(map, terrain, cost) });
  }

  /** @param {Partial<Settings>} change */
  #set(change) {
    this.work.commit({ settings: { ...this.work.state.settings, ...change } });
  }

  /** @param {HTMLInputElement} input */
  #changeSearch({ name, value }) {
    if (name === "which") return this.choose(Number(value));
    const { searches } = this.work.state.settings;
    /** @type {Search} */
    const search = {
      ...searches[this.chosen],
      [name]: name === "heuristic_weight" ? Number(value) : value || null,
    };
    if (search.algorithm === "bfs") search.tie_break = USUAL_SEARCH.tie_break;
    this.#set({ searches: searches.with(this.chosen, search) });
  }

  /** @param {HTMLInputElement} input */
  #changeRule({ name, value, checked, type }) {
    if (type === "checkbox") return this.#set({ [name]: checked });
    const { map } = this.work.state;
    const [given, side] = [
      type === "number" ? Number(value) : value,
      ["straight", "slanted"].indexOf(name),
    ];
    // √2 is shown rounded, and is what someone who types those digits means.
    const cost = given === 1.41421 ? Math.SQRT2 : Number(given);
    const rules =
      side < 0 ? { [name]: given } : { step_costs: map.ground.rules.step_costs.with(side, cost) };
    const either =
      given && { agent_size: { agent_radius: 0 }, agent_radius: { agent_size: 1 } }[name];
    this.work.commit({ map: withRules(map, { ...rules, ...(either || {}) }) });
  }

  #resize() {
    if (!this.#size.reportValidity()) return;
    const [width, height] = ["width", "height"].map(
      (name) => field(this.#size, name).valueAsNumber,
    );
    const fault = faultOfSize(width, height);
    if (fault) notify(fault, "error");
    else this.work.commit({ map: resized(this.work.state.map, width, height) });
    this.show();
  }

  /** Floor, walls and numbers that cost what they say need no row. @param {Ground} ground */
  showTerrains(ground) {
    const costs = costsOf(ground);
    const listed = [...ground.terrains.entries()]
      .filter(([code, terrain]) => terrain !== FLOOR && terrain !== WALL && terrain !== costs[code])
      .slice(0, MOST_TERRAINS_LISTED);
    const focused = document.activeElement?.ariaLabel;
    find("#terrains").hidden = listed.length === 0;
    const rows = listed.map(([code, terrain]) => this.#terrainRow(nameOf(terrain), costs[code]));
    find("#terrain-rows").replaceChildren(...rows);
    [...find("#terrain-rows").querySelectorAll("input")]
      .find((input) => input.ariaLabel === focused)
      ?.focus();
  }

  /** @param {string} name @param {number} cost */
  #terrainRow(name, cost) {
    const isWall = cost === Infinity;
    const value = Number.isFinite(cost) ? String(cost) : "";
    const amount = make("input", {
      type: "number",
      min: "0.000001",
      step: "any",
      required: true,
      value,
      disabled: isWall,
    });
    const wall = make("input", {
      type: "checkbox",
      checked: isWall,
      ariaLabel: `${name} is a wall`,
    });
    amount.ariaLabel = `Cost of ${name}`;
    amount.onchange = () => amount.reportValidity() && this.price(name, amount.valueAsNumber);
    wall.onchange = () => this.price(name, wall.checked ? "wall" : 1);
    const shown = make("code", { title: name }, name === " " ? "space" : name);
    return make(
      "div",
      { className: "terrain" },
      shown,
      amount,
      make("label", { className: "check" }, wall, "Wall"),
    );
  }
}
