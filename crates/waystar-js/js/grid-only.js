// The module `waystar/grid`.

export { WaystarError } from "./bridge.js";
export { Grid } from "./grid.js";
export { Field, GridField, SlicedSearch } from "./live.js";
