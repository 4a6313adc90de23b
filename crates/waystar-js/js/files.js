// Maps from the files that people have. These take bytes or text, and open nothing themselves.

import { call } from "./bridge.js";
import { Grid } from "./grid.js";
import { adopt } from "./held.js";
import { Volume } from "./volume.js";

/** @import {Bytes, Cell, GridSettings, Numbers, ReadOptions, VolumeSettings, Voxel} from "./types.js" */
/** @typedef {{grid: Grid, start: Cell | null, goals: Cell[], format: string | null, notes: string[]}} Level */

/** @param {any} read @returns {Level} */
function level(read) {
  return { ...read, grid: adopt(Grid, read.grid) };
}

/**
 * Reads any map that the command reads.
 * @param {Bytes} bytes
 * @param {GridSettings & ReadOptions & {files?: Record<string, Bytes>}} [options] `files` are those
 *   that the map names, such as tilesets.
 */
export function readMap(bytes, options) {
  return level(call("files.read_map", bytes, options));
}

/**
 * Reads any volume that the command reads.
 * @param {Bytes} bytes
 * @param {VolumeSettings & ReadOptions} [options]
 * @returns {{volume: Volume, start: Voxel | null, goals: Voxel[], notes: string[]}}
 */
export function readVolume(bytes, options) {
  const read = call("files.read_volume", bytes, options);
  return { ...read, volume: adopt(Volume, read.volume) };
}

/**
 * A random map whose marks are connected. The seed alone decides it.
 * @param {"maze" | "rooms" | "random" | "terrain"} kind
 * @param {number} width
 * @param {number} height
 * @param {GridSettings & {seed?: number}} [options]
 */
export function generateMap(kind, width, height, options) {
  return level(call("files.generate_map", kind, width, height, options));
}

/**
 * A value for each cell, such as a field's costs, as a file with the grid's frame.
 * @param {Grid} grid
 * @param {Numbers} values
 * @param {"npy" | "esri" | "geotiff"} format
 * @returns {Uint8Array}
 */
export function toRaster(grid, values, format) {
  return call("files.to_raster", grid, values, format);
}
