// What calls take and give.

/** `[x, y]`, or any object with an `x` and a `y`. */
export type Point = readonly number[] | { readonly x: number; readonly y: number };
/** `[x, y, z]`, or any object with those three. */
export type Point3 =
  readonly number[] | { readonly x: number; readonly y: number; readonly z: number };
export type Cell = [x: number, y: number];
export type Voxel = [x: number, y: number, z: number];
/** One point, several, or a typed array with the coordinates of each in turn. */
export type Several<P> = P | Iterable<P> | Int32Array | Float64Array;
/** A cost, where `Infinity` is a wall, or a name that the rules price. `"#"` is a wall. */
export type Terrain = number | string;
export type Numbers = ArrayLike<number> & Iterable<number>;
export type Bytes = Uint8Array | ArrayBuffer | string;
/** An array or a string for each row. */
export type Rows = readonly (string | ArrayLike<Terrain>)[];
export interface Flat {
  width: number;
  height: number;
  /** Row after row. */
  data: ArrayLike<Terrain>;
}

export type Status = "found" | "partial" | "unreachable" | "stopped";
/** Later releases may add to these, and to the kinds of error. */
export type Reason =
  | "disconnected"
  | "start-blocked"
  | "goal-blocked"
  | "max-cost"
  | "budget"
  | "memory"
  | (string & {});
export type ErrorKind =
  | "invalid-input"
  | "out-of-bounds"
  | "malformed"
  | "unpriced-terrain"
  | "unsupported"
  | "too-large"
  | "overflow"
  | "out-of-memory"
  | "io"
  | "internal"
  | (string & {});
export type Heading =
  "north" | "north-east" | "east" | "south-east" | "south" | "south-west" | "west" | "north-west";
export type Hex = "odd-r" | "even-r" | "odd-q" | "even-q";

/** How to search. */
export interface Options {
  algorithm?:
    | "auto"
    | "astar"
    | "dijkstra"
    | "bfs"
    | "greedy"
    | "jps"
    | "bidirectional"
    | "idastar"
    | "prepared";
  heuristic?:
    | "auto"
    | "octile"
    | "euclidean"
    | "manhattan"
    | "chebyshev"
    | "zero"
    | "misplaced"
    | "linear-conflict"
    | "pdb";
  heuristicWeight?: number;
  tieBreak?: "deepest" | "oldest";
  maxExpansions?: number;
  maxCost?: number;
  /** In bytes; 1 GiB unless given. */
  maxMemory?: number;
  /** Also gives every expansion. */
  trace?: boolean;
}

/** The rules that grids and volumes share. */
export interface TerrainRules {
  diagonal?: "no-corners" | "cut-corners" | "always" | "never";
  charge?: "enter" | "mean";
  cost?: Record<Terrain, number> | Map<Terrain, number>;
  wall?: Terrain | Iterable<Terrain>;
  /** Floor. All that `open` and `cost` leave out is then a wall. */
  open?: Terrain | Iterable<Terrain> | null;
  agentRadius?: number;
  /** The kinds of link that the agent cannot take. */
  withoutLinks?: string | Iterable<string>;
}

export interface Rules extends TerrainRules {
  stepCosts?: readonly [straight: number, diagonal: number];
  agentSize?: number;
  clearance?: readonly [range: number, cost: number];
  turnCost?: number;
  maxSlope?: number;
  climbCost?: readonly [up: number, down: number];
  slopeCost?: "tobler" | "none" | readonly (readonly [slope: number, factor: number])[];
}

export interface VolumeRules extends TerrainRules {
  moves?: 4 | 6 | 8 | 18 | 26 | null;
}

/** A grid's own rules, its world, and where it lies. */
export interface GridSettings extends Rules {
  hex?: Hex;
  wrap?: "x" | "y" | "xy";
  exits?: Numbers;
  elevation?: Numbers;
  cellSize?: number | readonly [width: number, height: number];
  /** Of the bottom-left corner. */
  origin?: Point;
  yaw?: number;
  /** A raster's six affine numbers, in place of the last three. */
  transform?: Numbers;
}

export interface VolumeSettings extends VolumeRules {
  cellSize?: readonly [width: number, height: number, depth: number];
}

export interface Surroundings<P> {
  /** Walls for this query only, unless they are its start or goal. */
  avoid?: Several<P>;
  /** Any cell this near a goal will do. */
  within?: number;
}

export interface GridSurroundings extends Rules, Surroundings<Point> {
  /** Leaves out of `avoid` all that the agent covers at its start. */
  ignoreOwnCells?: boolean;
  /** What each step into a cell costs on top. */
  extraCosts?: Iterable<readonly [Point, number]>;
  /** Cells that end a move. */
  zones?: Several<Point>;
  inSight?: boolean;
  fromFootprint?: boolean;
}

export interface PathOptions extends Options {
  /** Goes as near as it can to a goal that it cannot reach. */
  nearest?: boolean;
  /** Gives the path as one typed array, with the coordinates of each point in turn. */
  flat?: boolean;
}

export interface GridQuery extends GridSurroundings, PathOptions {
  snap?: number;
  facing?: Heading;
  bestEffort?: boolean;
  smooth?: boolean;
  /** Finds the shortest line through the plane, between any real points. */
  anyAngle?: boolean;
}

export interface VolumeQuery extends VolumeRules, Surroundings<Point3>, PathOptions {}

export interface FieldOptions<P> {
  maxCost?: number;
  /** A starting value for each point. */
  values?: Numbers;
  /** It stops once these cells have their costs. */
  until?: Several<P>;
  /** No cell has a cost until `resume` has searched that far. */
  sliced?: boolean;
}

export interface Successor<State> {
  state: State;
  g: number;
  h: number;
  f: number;
}

export interface Expansion<State> extends Successor<State> {
  parent: State | null;
  generated: Successor<State>[];
}

export interface Result<State, Path = State[]> {
  status: Status;
  reason: Reason | null;
  /** Null where there is no path. */
  cost: number | null;
  optimal: boolean;
  algorithm: string;
  expanded: number;
  /** Empty where there is none. It leads to the goal only if the status is "found". */
  path: Path;
  trace?: Expansion<State>[];
}

export interface MapResult<State, Path = State[]> extends Result<State, Path> {
  /** The places in the path that a link leads to. */
  links: number[];
  snapped?: boolean;
  waypoints?: Path;
  smoothedCost?: number;
}

/** The result of a query with these options. */
export type ResultOf<Query, State> = MapResult<
  State,
  Query extends { flat: true }
    ? Query extends { anyAngle: true }
      ? Float64Array
      : Int32Array
    : State[]
>;

export interface Link<State> {
  from: State;
  to: State;
  cost: number;
  oneWay: boolean;
  kind: string | null;
}

export interface IndexInfo {
  kind: string;
  nodes: number;
  bytes: number;
  coreNodes: number;
}

export interface ReadOptions {
  format?: string;
  header?: boolean;
  threshold?: number;
  layers?: string | Iterable<string>;
  wallLayers?: string | Iterable<string>;
  level?: string;
}

export interface Plan<State> {
  status: Status;
  reason: Reason | null;
  /** For each agent, a cell for each tick up to its last arrival. */
  paths: State[][];
  sumOfCosts: number | null;
  makespan: number | null;
  lowerBound: number | null;
  optimal: boolean;
}

export interface Conflict<State> {
  kind: string;
  message: string;
  tick: number;
  agent: number;
  other: number | null;
  cell: State;
}

/** Nodes are told apart by their text, so 1 and "1" are one node. */
export type Node = string | number;

export interface Avoiding<N> {
  avoid?: Iterable<N>;
  avoidArcs?: Iterable<number>;
}

export interface GraphQuery<N> extends Options, Avoiding<N> {
  /** A*'s estimate for each node, in the order of `nodes`. */
  estimates?: Numbers;
}

export interface GraphResult<N> extends Result<N> {
  /** The arcs of the path, by their places in the list that made the graph. */
  arcs: number[];
}
