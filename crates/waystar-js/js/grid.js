// Flat maps of squares or hexagons.

import { call } from "./bridge.js";
import { adopt } from "./held.js";
import { GridField, SlicedSearch } from "./live.js";
import { CellMap } from "./map.js";
import { flattened } from "./rows.js";

/** @import {Bytes, Cell, FieldOptions, Flat, GridQuery, GridSettings, GridSurroundings} from "./types.js" */
/** @import {Hex, Numbers, Point, ResultOf, Rows, Rules, Several} from "./types.js" */

const SIDES = ["width", "height"];

/**
 * A map of costs, on which a cell is `[x, y]`. Queries take its rules too, for another kind of agent.
 * @extends {CellMap<Point, Cell, Rules>}
 */
export class Grid extends CellMap {
  /** All floor. @param {number} width @param {number} height @param {GridSettings} [settings] */
  constructor(width, height, settings) {
    super("grid", () => call("grid.new", width, height, settings));
  }

  /** @param {Rows | Flat} costs What it costs to enter each cell. @param {GridSettings} [settings] */
  static fromCosts(costs, settings) {
    return adopt(Grid, call("grid.from_cells", ...flattened(costs, SIDES), settings));
  }

  /** From a sensor's values: 0 to 100, and -1 for unknown.
   * @param {Rows | Flat} occupancy
   * @param {GridSettings} [settings]
   */
  static fromOccupancy(occupancy, settings) {
    return adopt(Grid, call("grid.from_occupancy", ...flattened(occupancy, SIDES), settings));
  }

  /** Opens what `toBytes` or `waystar grid prepare` wrote.
   * @param {Bytes} bytes
   * @param {GridSettings} [settings]
   */
  static fromBytes(bytes, settings) {
    return adopt(Grid, call("grid.from_bytes", bytes, settings));
  }

  /** An independent grid, with any of its settings changed. @param {GridSettings} [settings] */
  copy(settings) {
    return adopt(Grid, call("grid.copy", this, settings));
  }

  /** Finds a cheapest path to one cell, or to the cheapest of several.
   * @template {GridQuery} const Query
   * @param {Point} start
   * @param {Several<Point>} goal
   * @param {Query} [query]
   * @returns {ResultOf<Query, Cell>}
   */
  findPath(start, goal, query) {
    return call("grid.find_path", this, start, goal, query);
  }

  /** Begins a `findPath` that runs a little at a time.
   * @template {GridQuery} const Query
   * @param {Point} start
   * @param {Several<Point>} goal
   * @param {Query} [query]
   * @returns {SlicedSearch<ResultOf<Query, Cell>>}
   */
  slicedSearch(start, goal, query) {
    return new SlicedSearch(this, "grid", start, goal, query);
  }

  /** The cost from every cell to the nearest goal.
   * @param {Several<Point>} goals
   * @param {GridSurroundings & FieldOptions<Point>} [query]
   */
  fieldTo(goals, query) {
    return new GridField(this, "grid", true, goals, query);
  }

  /** The cost to every cell from the nearest start.
   * @param {Several<Point>} starts
   * @param {GridSurroundings & FieldOptions<Point>} [query]
   */
  fieldFrom(starts, query) {
    return new GridField(this, "grid", false, starts, query);
  }

  /** Places for a group: the cells with the cheapest way to a goal, on which no two agents touch.
   * @param {Several<Point>} goals
   * @param {number} count
   * @param {GridSurroundings & {maxCost?: number}} [query]
   * @returns {Cell[]}
   */
  placesNear(goals, count, query) {
    return call("grid.places_near", this, goals, count, query);
  }

  /** Builds an index for the grid's own rules. An edit drops it.
   * @param {{budget?: number, anyAngle?: boolean}} [options]
   */
  prepare(options) {
    call("grid.prepare", this, options);
    return this;
  }

  /** @param {Point} from @param {Point} to @param {Rules} [rules] @returns {boolean} */
  canSee(from, to, rules) {
    return call("grid.can_see", this, from, to, rules);
  }

  /** Whether the agent can go straight from each point to the next.
   * @param {Several<Point>} points
   * @param {Rules} [rules]
   * @returns {boolean}
   */
  canFollow(points, rules) {
    return call("grid.can_follow", this, points, rules);
  }

  /** The cells in sight, and the walls beside them.
   * @param {Point} cell
   * @param {number} radius
   * @param {Rules} [rules]
   * @returns {Cell[]}
   */
  visibleFrom(cell, radius, rules) {
    return call("grid.visible_from", this, cell, radius, rules);
  }

  /** 1 for each cell where the agent fits, row after row. @param {Rules} [rules] @returns {Uint8Array} */
  standingRoom(rules) {
    return call("grid.standing_room", this, rules);
  }

  /** How far each cell is from the nearest wall. @param {Rules} [rules] @returns {Float64Array} */
  wallDistances(rules) {
    return call("grid.wall_distances", this, rules);
  }

  /** @param {Several<Point>} cells @param {Numbers} occupancy As `fromOccupancy` reads it. */
  setOccupancy(cells, occupancy) {
    call("grid.set_occupancy", this, cells, occupancy);
  }

  /** Places in the world at an even spacing along a path, with headings in radians.
   * @param {Several<Point>} points
   * @param {number} spacing
   * @returns {{x: number, y: number, heading: number}[]}
   */
  poses(points, spacing) {
    return call("grid.poses", this, points, spacing);
  }

  /** Puts a thin wall between two cells that share a side. @param {Point} one @param {Point} other */
  addBarrier(one, other) {
    call("grid.add_barrier", this, one, other);
  }

  /** Bars only the step back. @param {Point} from @param {Point} to */
  addOneWay(from, to) {
    call("grid.add_one_way", this, from, to);
  }

  /** Frees both steps between two cells. @param {Point} one @param {Point} other */
  removeBarrier(one, other) {
    call("grid.remove_barrier", this, one, other);
  }

  /** Replaces all barriers. North is 1, east 2, south 4 and west 8, and north-east on 16 to 128.
   * @param {Numbers} exits For each cell, a bit for each side by which it can be left.
   */
  setExits(exits) {
    call("grid.set_exits", this, exits);
  }

  /** @returns {Uint8Array} */
  exits() {
    return call("grid.exits", this);
  }

  /** @param {Numbers} heights Row after row. */
  setElevation(heights) {
    call("grid.set_elevation", this, heights);
  }

  /** @param {Point} cell @param {number} height */
  setElevationAt(cell, height) {
    call("grid.set_elevation_at", this, cell, height);
  }

  /** @returns {Float64Array | null} */
  elevation() {
    return call("grid.elevation", this);
  }

  /** The shape of the cells, and the frame if there is one.
   * @returns {{hex: Hex | null, wrap: string | null, cellSize: [number, number],
   *   origin: [number, number] | null, yaw: number | null}}
   */
  get layout() {
    return call("grid.layout", this);
  }

  /** The cell that holds a place in the world. @param {Point} place @returns {Cell} */
  toCell(place) {
    return call("grid.to_cell", this, place);
  }

  /** The same as a real point, for a path at any angle. @param {Point} place @returns {[number, number]} */
  toPoint(place) {
    return call("grid.to_point", this, place);
  }

  /** Where a cell's centre, or a real point, lies. @param {Point} point @returns {[number, number]} */
  toWorld(point) {
    return call("grid.to_world", this, point);
  }

  /** @param {Point} cell @returns {[q: number, r: number]} */
  toAxial(cell) {
    return call("grid.to_axial", this, cell);
  }

  /** @param {Point} axial @returns {Cell} */
  fromAxial(axial) {
    return call("grid.from_axial", this, axial);
  }

  /** A cell's centre in the pixels of its level. Other hexagons need the `spacing` of their centres.
   * @param {Point} cell
   * @param {number} [spacing]
   * @returns {[number, number]}
   */
  toPixel(cell, spacing) {
    return call("grid.to_pixel", this, cell, spacing);
  }

  /** @param {Point} pixel @param {number} [spacing] @returns {Cell} */
  fromPixel(pixel, spacing) {
    return call("grid.from_pixel", this, pixel, spacing);
  }
}
