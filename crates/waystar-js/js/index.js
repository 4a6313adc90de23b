// The module `waystar`.

export { Stepper, checkPlan, planAgents } from "./agents.js";
export { generateMap, readMap, readVolume, toRaster } from "./files.js";
export { Graph } from "./graph.js";
export * from "./grid-only.js";
export { astar, reachable, solvePuzzle } from "./space.js";
export { Volume } from "./volume.js";
