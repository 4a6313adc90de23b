// Maps of three dimensions.

import { call } from "./bridge.js";
import { adopt } from "./held.js";
import { Field, SlicedSearch } from "./live.js";
import { CellMap } from "./map.js";
import { flattened } from "./rows.js";

/** @import {Bytes, FieldOptions, Flat, Point3, ResultOf, Rows, Several, Surroundings} from "./types.js" */
/** @import {VolumeQuery, VolumeRules, VolumeSettings, Voxel} from "./types.js" */
/** @typedef {VolumeRules & Surroundings<Point3> & FieldOptions<Point3>} FieldQuery */

/**
 * A map of costs, on which a voxel is `[x, y, z]`. Its methods mean what those of `Grid` do.
 * @extends {CellMap<Point3, Voxel, VolumeRules>}
 */
export class Volume extends CellMap {
  /** @param {number} width @param {number} height @param {number} depth @param {VolumeSettings} [settings] */
  constructor(width, height, depth, settings) {
    super("volume", () => call("volume.new", width, height, depth, settings));
  }

  /** @param {readonly Rows[] | Flat & {depth: number}} costs Floors, z = 0 first.
   * @param {VolumeSettings} [settings]
   */
  static fromCosts(costs, settings) {
    const cells = flattened(costs, ["width", "height", "depth"]);
    return adopt(Volume, call("volume.from_cells", ...cells, settings));
  }

  /** @param {Bytes} bytes @param {VolumeSettings} [settings] */
  static fromBytes(bytes, settings) {
    return adopt(Volume, call("volume.from_bytes", bytes, settings));
  }

  get depth() {
    return this.sides[2];
  }

  /** @param {VolumeSettings} [settings] */
  copy(settings) {
    return adopt(Volume, call("volume.copy", this, settings));
  }

  /** @template {VolumeQuery} const Query
   * @param {Point3} start
   * @param {Several<Point3>} goal
   * @param {Query} [query]
   * @returns {ResultOf<Query, Voxel>}
   */
  findPath(start, goal, query) {
    return call("volume.find_path", this, start, goal, query);
  }

  /** @template {VolumeQuery} const Query
   * @param {Point3} start
   * @param {Several<Point3>} goal
   * @param {Query} [query]
   * @returns {SlicedSearch<ResultOf<Query, Voxel>>}
   */
  slicedSearch(start, goal, query) {
    return new SlicedSearch(this, "volume", start, goal, query);
  }

  /** @param {Several<Point3>} goals @param {FieldQuery} [query] @returns {Field<Point3, Voxel>} */
  fieldTo(goals, query) {
    return new Field(this, "volume", true, goals, query);
  }

  /** @param {Several<Point3>} starts @param {FieldQuery} [query] @returns {Field<Point3, Voxel>} */
  fieldFrom(starts, query) {
    return new Field(this, "volume", false, starts, query);
  }

  /** Measures landmarks, in at most `budget` bytes. @param {{budget?: number}} [options] */
  prepare(options) {
    call("volume.prepare", this, options);
    return this;
  }
}
