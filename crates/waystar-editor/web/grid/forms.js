// The settings beside the map: the searches, the rules and the size.

import { find, setText } from "../dom.js";
import { field, fillForm, fillMethod, onValidChange, reject, valueOf } from "../fields.js";
import { USUAL_METHOD } from "../words.js";
import { titleOf } from "./explain.js";
import { faultOfSize, resized, withRules } from "./map.js";
import { withHexagons } from "./world.js";
import { MOST_SEARCHES, USUAL_SEARCH } from "./work.js";

/** @import {GridMap} from "./map.js" */
/** @import {Search, Settings, State, Work} from "./work.js" */

const CLASSICS = ["bfs", "dijkstra", "astar"];

export class Forms {
  #chosen = 0;
  #search = find("#search-form", HTMLFormElement);
  #rules = find("#rules-form", HTMLFormElement);
  #size = find("#size-form", HTMLFormElement);
  /** Sizes that follow each other are all cut from the first map, so that a step back loses nothing.
   * While a field keeps the focus, they are also one step of the history.
   * @type {{first: GridMap, last: GridMap, isOpen: boolean} | undefined} */
  #resizing;

  /** @param {Work} work @param {() => void} redraw @param {() => void} playSoon */
  constructor(work, redraw, playSoon) {
    this.work = work;
    this.redraw = redraw;
    onValidChange(this.#search, (input) => this.#changeSearch(input));
    onValidChange(this.#rules, (input) => this.#changeRule(input));
    onValidChange(this.#size, (input) => this.#resize(input));
    this.#size.addEventListener(
      "focusout",
      () => this.#resizing && (this.#resizing.isOpen = false),
    );
    find("#compare").onclick = () => {
      const { settings, own = this.chosen } = work.state;
      if (settings.searches.length > 1) return this.#set({ searches: [settings.searches[own]] });
      this.#compare(settings.searches[0]);
      playSoon();
    };
    find("#add-search").onclick = () => {
      const { searches } = work.state.settings;
      const unused = ["dijkstra", "greedy", "bfs", "astar"].find((name) =>
        searches.every((it) => it.algorithm !== name),
      );
      const added = { ...USUAL_SEARCH, algorithm: unused ?? "astar" };
      this.#chosen = searches.length;
      this.#set({ searches: [...searches, added] }, searches.length === 1 ? { own: 0 } : {});
    };
    find("#remove-search").onclick = () => {
      const [{ settings, own = -1 }, { chosen }] = [work.state, this];
      const moved = own < 0 || own === chosen ? undefined : own - Number(own > chosen);
      this.#set({ searches: settings.searches.toSpliced(chosen, 1) }, { own: moved });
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
      settings: {
        searches,
        nearest,
        smooth,
        any_angle = false,
        field: hasField = false,
        agents = false,
      },
    } = this.work.state;
    const search = searches[this.chosen];
    const isComparing = searches.length > 1;
    fillMethod(this.#search, search);
    fillForm(this.#search, { diagonal: search.diagonal ?? "" });
    find("#own-diagonal").hidden = !isComparing && !search.diagonal;
    find("#remove-search").hidden = find("#which-search").hidden = !isComparing;
    find("#add-search").hidden = searches.length === MOST_SEARCHES;
    setText(find("#compare span"), isComparing ? "Stop comparing" : "Compare");
    const options = searches.map(
      (it, index) => new Option(`${index + 1}. ${titleOf(it)}`, String(index)),
    );
    field(this.#search, "which").replaceChildren(...options);
    fillForm(this.#search, { which: this.chosen });

    const { diagonal, charge, agent_size, agent_radius, step_costs, turn_cost = 0 } = ground.rules;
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
      field: hasField,
      agents,
      turn_cost,
      hex: ground.world?.hex ?? "",
    });
    for (const name of ["diagonal", "slanted"])
      field(this.#rules, name).disabled = Boolean(ground.world?.hex);
    fillForm(this.#size, { width: ground.width, height: ground.height });
  }

  /** @param {Partial<Settings>} change @param {Partial<State>} [more] */
  #set(change, more = {}) {
    this.work.commit({ settings: { ...this.work.state.settings, ...change }, ...more });
  }

  /** Puts the classics beside a search. @param {Search} search */
  #compare(search) {
    const searches = CLASSICS.map((algorithm) => ({ ...search, ...USUAL_METHOD, algorithm }));
    const place = CLASSICS.indexOf(search.algorithm);
    const own = (this.#chosen = place < 0 ? searches.length : place);
    searches[own] = search;
    this.#set({ searches }, { own });
  }

  /** @param {HTMLInputElement} input */
  #changeSearch(input) {
    if (input.name === "which") return this.choose(Number(input.value));
    const { searches } = this.work.state.settings;
    /** @type {Search} */
    const search = { ...searches[this.chosen], [input.name]: input.value ? valueOf(input) : null };
    if (search.algorithm === "bfs") search.tie_break = USUAL_SEARCH.tie_break;
    this.#set({ searches: searches.with(this.chosen, search) });
  }

  /** @param {HTMLInputElement} input */
  #changeRule({ name, value, checked, type }) {
    if (type === "checkbox") return this.#set({ [name]: checked });
    const { map } = this.work.state;
    if (name === "hex") {
      // Hexagons have no diagonal steps, and take no rule about them.
      const plain = value ? withRules(map, { diagonal: "no-corners" }) : map;
      return this.work.commit({ map: withHexagons(plain, value) });
    }
    if (name === "turn_cost")
      return this.work.commit({ map: withRules(map, { turn_cost: Number(value) || undefined }) });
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

  /** @param {HTMLInputElement} input */
  #resize(input) {
    const { map } = this.work.state;
    const [width, height] = ["width", "height"].map(
      (name) => field(this.#size, name).valueAsNumber,
    );
    const fault = faultOfSize(width, height);
    if (fault) return reject(input, fault);
    const { first = map, isOpen = false } = this.#resizing?.last === map ? this.#resizing : {};
    const last = resized(first, width, height);
    this.#resizing = { first, last, isOpen: true };
    if (isOpen) this.work.amend({ map: last });
    else this.work.commit({ map: last });
  }
}
