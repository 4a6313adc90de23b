/* Waystar: exact, fast A* on grids, volumes and graphs. MIT or Apache 2.0, as you choose.
 * This file is generated from crates/waystar-c/src by `WAYSTAR_UPDATE=1 cargo test -p waystar-c`.
 *
 * Errors. A call that can fail returns a code, and then waystar_last_error() says why. It has changed
 * nothing, and a handle that it was to make is NULL. A null pointer is an error unless the call says
 * otherwise. Calls that return no code take a null handle for an empty one.
 *
 * Memory. You own each handle that a call makes, and free it once, with the call named for its type.
 * No handle points into another, so they can be freed in any order. Arrays and strings that you pass
 * are read during the call only, and must be as long as you say. Strings are UTF-8.
 *
 * Threads. Any number of threads may use a handle at once through const pointers. A call that takes
 * it without const must be the only one using it. A handle can move between threads.
 */

#ifndef WAYSTAR_H
#define WAYSTAR_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. A search that finds no path is `WAYSTAR_OK`, with a reason in its result.
// Later releases may add codes.
typedef enum waystar_code {
  WAYSTAR_OK = 0,
  // A null pointer, or a value that makes no sense.
  WAYSTAR_INVALID_INPUT = 1,
  // A cell is off the map, or a node is not in the graph.
  WAYSTAR_OUT_OF_BOUNDS = 2,
  // A file is not what its format says.
  WAYSTAR_MALFORMED = 3,
  // The rules give a terrain no cost.
  WAYSTAR_UNPRICED_TERRAIN = 4,
  // These things do not go together.
  WAYSTAR_UNSUPPORTED = 5,
  WAYSTAR_TOO_LARGE = 6,
  WAYSTAR_OVERFLOW = 7,
  // A search or a field was given a map that is not its own.
  WAYSTAR_OUTDATED = 8,
  WAYSTAR_IO = 9,
  WAYSTAR_OUT_OF_MEMORY = 10,
  // A fault in Waystar. Free the handles that the call was changing.
  WAYSTAR_INTERNAL = 11,
} waystar_code;

typedef enum waystar_status {
  WAYSTAR_FOUND = 0,
  // The path ends as near to the goal as it can.
  WAYSTAR_PARTIAL = 1,
  WAYSTAR_UNREACHABLE = 2,
  // A limit ended the search, and there may still be a path.
  WAYSTAR_STOPPED = 3,
} waystar_status;

// A list of cells that a call made.
typedef struct waystar_cells waystar_cells;

// The cost of every cell of a grid, from or to the nearest of some points.
typedef struct waystar_field waystar_field;

// Nodes and weighted arcs. Both are numbered from 0.
typedef struct waystar_graph waystar_graph;

// A flat map of squares or hexagons.
typedef struct waystar_grid waystar_grid;

// What a query asks besides its ends. Every call takes NULL for the defaults, and refuses an
// option that it cannot honour. Setters copy what they are given.
typedef struct waystar_options waystar_options;

// Paths for many agents, on which no two collide.
typedef struct waystar_plan waystar_plan;

// What the content of a map's file does not say. Every call takes NULL for the defaults.
typedef struct waystar_read_options waystar_read_options;

// What a search found. It owns the arrays that its calls point to, and outlives its map. An array
// that it lacks is NULL, with a length of 0.
typedef struct waystar_result waystar_result;

// How an agent moves, and what terrain costs it. Maps and options keep copies.
typedef struct waystar_rules waystar_rules;

// A search on a grid that runs a little at a time.
typedef struct waystar_sliced_search waystar_sliced_search;

// A map of three dimensions. Its calls mean what those of a grid do.
typedef struct waystar_volume waystar_volume;

// The cost of every voxel, from or to the nearest of some points.
typedef struct waystar_volume_field waystar_volume_field;

// A search in a volume that runs a little at a time.
typedef struct waystar_volume_search waystar_volume_search;

// A column and a row, from the top left.
typedef struct waystar_cell {
  int32_t x;
  int32_t y;
} waystar_cell;

// A column, a row and a floor.
typedef struct waystar_voxel {
  int32_t x;
  int32_t y;
  int32_t z;
} waystar_voxel;

// A real point: among cells, where their centres are whole numbers, or in the world.
typedef struct waystar_point {
  double x;
  double y;
} waystar_point;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call that failed on this thread did. The text lasts until another fails there.
const char *waystar_last_error(void);

// Such as "0.1.0".
const char *waystar_version(void);

const struct waystar_cell *waystar_cells_items(const struct waystar_cells *cells, size_t *length);

void waystar_cells_free(struct waystar_cells *cells);

enum waystar_code waystar_rules_new(struct waystar_rules **rules);

void waystar_rules_free(struct waystar_rules *rules);

// "no-corners" (the default), "cut-corners", "always" or "never".
enum waystar_code waystar_rules_set_diagonal(struct waystar_rules *rules, const char *rule);

// A step pays for the cell that it enters ("enter", the default), or the "mean" of both.
enum waystar_code waystar_rules_set_charge(struct waystar_rules *rules, const char *charge);

enum waystar_code waystar_rules_set_step_costs(struct waystar_rules *rules,
                                               double straight,
                                               double diagonal);

// A terrain is a name, a number such as "3" or a range such as "1-9". INFINITY makes it a wall.
enum waystar_code waystar_rules_set_cost(struct waystar_rules *rules,
                                         const char *terrain,
                                         double cost);

// Makes a terrain floor, and all that the rules leave out a wall.
enum waystar_code waystar_rules_add_open(struct waystar_rules *rules, const char *terrain);

// The agent covers this many cells a side, and is placed by its top-left one.
enum waystar_code waystar_rules_set_agent_size(struct waystar_rules *rules, uint32_t size);

enum waystar_code waystar_rules_set_agent_radius(struct waystar_rules *rules, double radius);

// Terrain costs more within `range` of a wall.
enum waystar_code waystar_rules_set_clearance(struct waystar_rules *rules,
                                              double range,
                                              double cost);

enum waystar_code waystar_rules_set_turn_cost(struct waystar_rules *rules, double cost);

enum waystar_code waystar_rules_set_max_slope(struct waystar_rules *rules, double slope);

// For each unit of height gained and lost.
enum waystar_code waystar_rules_set_climb_cost(struct waystar_rules *rules, double up, double down);

// Prices slopes by Tobler's hiking function.
enum waystar_code waystar_rules_set_slope_tobler(struct waystar_rules *rules);

// Prices slopes by a table of factors, or with no rows not at all.
enum waystar_code waystar_rules_set_slope_table(struct waystar_rules *rules,
                                                const double *slopes,
                                                const double *factors,
                                                size_t count);

// Closes the links of one kind to this agent.
enum waystar_code waystar_rules_without_links(struct waystar_rules *rules, const char *kind);

// In a volume: 26 (the default), 18 or 6 steps, or 8 or 4 that keep to a floor.
enum waystar_code waystar_rules_set_moves(struct waystar_rules *rules, uint32_t moves);

enum waystar_code waystar_options_new(struct waystar_options **options);

void waystar_options_free(struct waystar_options *options);

// In place of the map's own, unless they are NULL.
enum waystar_code waystar_options_set_rules(struct waystar_options *options,
                                            const struct waystar_rules *rules);

// As the command names it: "auto" (the default), "astar", "dijkstra", "jps" and so on.
enum waystar_code waystar_options_set_algorithm(struct waystar_options *options, const char *name);

enum waystar_code waystar_options_set_heuristic(struct waystar_options *options, const char *name);

enum waystar_code waystar_options_set_heuristic_weight(struct waystar_options *options,
                                                       double weight);

enum waystar_code waystar_options_set_tie_break(struct waystar_options *options, const char *name);

enum waystar_code waystar_options_set_max_expansions(struct waystar_options *options,
                                                     uint64_t expansions);

enum waystar_code waystar_options_set_max_cost(struct waystar_options *options, double cost);

enum waystar_code waystar_options_set_max_memory(struct waystar_options *options, uint64_t bytes);

// Goes as near as it can to a goal that it cannot reach.
enum waystar_code waystar_options_set_nearest(struct waystar_options *options, bool wanted);

// Adds waypoints to the result.
enum waystar_code waystar_options_set_smooth(struct waystar_options *options, bool wanted);

// A search that a limit stops gives the path that came nearest.
enum waystar_code waystar_options_set_best_effort(struct waystar_options *options, bool wanted);

// Moves a blocked end to the nearest cell this near where the agent fits. 0 moves none.
enum waystar_code waystar_options_set_snap(struct waystar_options *options, double range);

// With a turn cost, the heading at the start: "north", "south-east" and so on, or NULL.
enum waystar_code waystar_options_set_facing(struct waystar_options *options, const char *heading);

// Any cell this near a goal will do. With 0, only the goal will.
enum waystar_code waystar_options_set_within(struct waystar_options *options, double range);

// That cell must also see the goal.
enum waystar_code waystar_options_set_in_sight(struct waystar_options *options, bool wanted);

// That range is measured from the whole agent.
enum waystar_code waystar_options_set_from_footprint(struct waystar_options *options, bool wanted);

// Walls for the query only, unless they are its start or goal.
enum waystar_code waystar_options_set_avoid(struct waystar_options *options,
                                            const struct waystar_cell *cells,
                                            size_t count);

// Leaves out of those all that the agent covers at its start.
enum waystar_code waystar_options_set_ignore_own_cells(struct waystar_options *options,
                                                       bool wanted);

// Cells that end a move.
enum waystar_code waystar_options_set_zones(struct waystar_options *options,
                                            const struct waystar_cell *cells,
                                            size_t count);

// What each step into these cells costs on top.
enum waystar_code waystar_options_set_extra_costs(struct waystar_options *options,
                                                  const struct waystar_cell *cells,
                                                  const double *costs,
                                                  size_t count);

enum waystar_code waystar_options_set_avoid_voxels(struct waystar_options *options,
                                                   const struct waystar_voxel *voxels,
                                                   size_t count);

enum waystar_code waystar_options_set_avoid_nodes(struct waystar_options *options,
                                                  const uint32_t *nodes,
                                                  size_t count);

enum waystar_code waystar_options_set_avoid_arcs(struct waystar_options *options,
                                                 const size_t *arcs,
                                                 size_t count);

enum waystar_code waystar_read_options_new(struct waystar_read_options **options);

void waystar_read_options_free(struct waystar_read_options *options);

// As the command names it, or NULL to tell it from the content.
enum waystar_code waystar_read_options_set_format(struct waystar_read_options *options,
                                                  const char *name);

// A table's first line is no data.
enum waystar_code waystar_read_options_set_header(struct waystar_read_options *options);

// A picture's walls are darker than this, from 0 to 1.
enum waystar_code waystar_read_options_set_threshold(struct waystar_read_options *options,
                                                     double luminance);

// A level's terrain comes from the layers that are added, or else from all.
enum waystar_code waystar_read_options_add_layer(struct waystar_read_options *options,
                                                 const char *name);

enum waystar_code waystar_read_options_add_wall_layer(struct waystar_read_options *options,
                                                      const char *name);

// Of an LDtk project.
enum waystar_code waystar_read_options_set_level(struct waystar_read_options *options,
                                                 const char *name);

enum waystar_status waystar_result_status(const struct waystar_result *result);

// Why there is no whole path: "disconnected", "start-blocked", "budget" and so on, or NULL.
// The text lasts as long as the program.
const char *waystar_result_reason(const struct waystar_result *result);

// INFINITY where there is no path.
double waystar_result_cost(const struct waystar_result *result);

// Whether no path is cheaper.
bool waystar_result_is_optimal(const struct waystar_result *result);

// Whether an end was moved.
bool waystar_result_is_snapped(const struct waystar_result *result);

uint64_t waystar_result_expanded(const struct waystar_result *result);

// The path on a grid, both ends included.
const struct waystar_cell *waystar_result_cells(const struct waystar_result *result,
                                                size_t *length);

// The path in a volume.
const struct waystar_voxel *waystar_result_voxels(const struct waystar_result *result,
                                                  size_t *length);

// The ends and the bends of a line at any angle.
const struct waystar_point *waystar_result_points(const struct waystar_result *result,
                                                  size_t *length);

// The path in a graph.
const uint32_t *waystar_result_nodes(const struct waystar_result *result, size_t *length);

// The arcs between those nodes, by their numbers.
const size_t *waystar_result_arcs(const struct waystar_result *result, size_t *length);

// The places in the path that a link leads to.
const size_t *waystar_result_links(const struct waystar_result *result, size_t *length);

// The ends of the straight lines of a path that was smoothed.
const struct waystar_cell *waystar_result_waypoints(const struct waystar_result *result,
                                                    size_t *length);

// The cost along them, or INFINITY.
double waystar_result_smoothed_cost(const struct waystar_result *result);

void waystar_result_free(struct waystar_result *result);

// All floor.
enum waystar_code waystar_grid_new(uint32_t width, uint32_t height, struct waystar_grid **grid);

// From what it costs to enter each cell, row after row. INFINITY is a wall. Zero, negative numbers
// and NaN are terrains that the rules must price before a query.
enum waystar_code waystar_grid_from_costs(uint32_t width,
                                          uint32_t height,
                                          const double *costs,
                                          struct waystar_grid **grid);

// From a sensor's values, top row first: 0 to 100, and -1 for unknown.
enum waystar_code waystar_grid_from_occupancy(uint32_t width,
                                              uint32_t height,
                                              const int8_t *occupancy,
                                              struct waystar_grid **grid);

// Reads any map that the command reads, a prepared one included.
enum waystar_code waystar_grid_load(const char *path,
                                    const struct waystar_read_options *options,
                                    struct waystar_grid **grid);

// The same from memory, for a map that names no other file.
enum waystar_code waystar_grid_from_bytes(const uint8_t *bytes,
                                          size_t length,
                                          const struct waystar_read_options *options,
                                          struct waystar_grid **grid);

// Writes the map with its rules, world and index, whole or not at all.
enum waystar_code waystar_grid_save(const struct waystar_grid *grid, const char *path);

enum waystar_code waystar_grid_copy(const struct waystar_grid *grid, struct waystar_grid **copy);

void waystar_grid_free(struct waystar_grid *grid);

uint32_t waystar_grid_width(const struct waystar_grid *grid);

uint32_t waystar_grid_height(const struct waystar_grid *grid);

// The start that its file marks, if any.
enum waystar_code waystar_grid_start(const struct waystar_grid *grid, struct waystar_cells **cells);

enum waystar_code waystar_grid_goals(const struct waystar_grid *grid, struct waystar_cells **cells);

// A copy of the grid's own rules.
enum waystar_code waystar_grid_rules(const struct waystar_grid *grid, struct waystar_rules **rules);

enum waystar_code waystar_grid_set_rules(struct waystar_grid *grid,
                                         const struct waystar_rules *rules);

// What a cell's terrain costs, with INFINITY for a wall and off the map.
enum waystar_code waystar_grid_cost(const struct waystar_grid *grid,
                                    int32_t x,
                                    int32_t y,
                                    const struct waystar_rules *rules,
                                    double *cost);

enum waystar_code waystar_grid_set(struct waystar_grid *grid, int32_t x, int32_t y, double cost);

// Sets all the cells between two corners.
enum waystar_code waystar_grid_fill(struct waystar_grid *grid,
                                    struct waystar_cell corner,
                                    struct waystar_cell opposite,
                                    double cost);

// The same with a named terrain, which each kind of agent can price in its own way.
enum waystar_code waystar_grid_fill_terrain(struct waystar_grid *grid,
                                            struct waystar_cell corner,
                                            struct waystar_cell opposite,
                                            const char *terrain);

// Sets all of them, or none if one is wrong.
enum waystar_code waystar_grid_set_many(struct waystar_grid *grid,
                                        const struct waystar_cell *cells,
                                        const double *costs,
                                        size_t count);

enum waystar_code waystar_grid_set_occupancy(struct waystar_grid *grid,
                                             const struct waystar_cell *cells,
                                             const int8_t *occupancy,
                                             size_t count);

// Does the set-up that pays over so many queries with these options. It follows every edit.
enum waystar_code waystar_grid_warm_up(struct waystar_grid *grid,
                                       size_t queries,
                                       const struct waystar_options *options);

// Frees what that holds for some rules.
enum waystar_code waystar_grid_release_rules(struct waystar_grid *grid,
                                             const struct waystar_rules *rules);

// Builds an index for the grid's own rules, on all cores, and if asked one for lines too. It takes
// at most `budget` bytes, or with 0 the usual amount. An edit drops it.
enum waystar_code waystar_grid_prepare(struct waystar_grid *grid, uint64_t budget, bool any_angle);

// "odd-r", "even-r", "odd-q" or "even-q", or NULL for squares.
enum waystar_code waystar_grid_set_hex(struct waystar_grid *grid, const char *layout);

// The edges that meet: "x", "y", "xy" or NULL.
enum waystar_code waystar_grid_set_wrap(struct waystar_grid *grid, const char *axes);

// A portal, ladder or jump, whose whole price is `cost`. Its kind may be NULL.
enum waystar_code waystar_grid_add_link(struct waystar_grid *grid,
                                        struct waystar_cell from,
                                        struct waystar_cell to,
                                        double cost,
                                        bool one_way,
                                        const char *kind);

// Removes every link between two cells.
enum waystar_code waystar_grid_remove_links(struct waystar_grid *grid,
                                            struct waystar_cell one,
                                            struct waystar_cell other);

// A thin wall between two cells that share a side.
enum waystar_code waystar_grid_add_barrier(struct waystar_grid *grid,
                                           struct waystar_cell one,
                                           struct waystar_cell other);

// The same, but it lets through the step from the first to the second.
enum waystar_code waystar_grid_add_one_way(struct waystar_grid *grid,
                                           struct waystar_cell from,
                                           struct waystar_cell to);

enum waystar_code waystar_grid_remove_barrier(struct waystar_grid *grid,
                                              struct waystar_cell one,
                                              struct waystar_cell other);

// Replaces all barriers. Each cell has a bit for each side by which it can be left: north 1, east 2,
// south 4 and west 8, and for hexagons 16 to 128 from north-east clockwise.
enum waystar_code waystar_grid_set_exits(struct waystar_grid *grid,
                                         const uint8_t *exits,
                                         size_t count);

// A height for each cell, row after row.
enum waystar_code waystar_grid_set_elevation(struct waystar_grid *grid,
                                             const double *heights,
                                             size_t count);

enum waystar_code waystar_grid_set_elevation_at(struct waystar_grid *grid,
                                                struct waystar_cell cell,
                                                double height);

enum waystar_code waystar_grid_set_cell_size(struct waystar_grid *grid,
                                             double width,
                                             double height);

// Places the grid in the world by its bottom-left corner. Costs are then in the world's units.
enum waystar_code waystar_grid_set_frame(struct waystar_grid *grid,
                                         double cell_size,
                                         struct waystar_point origin,
                                         double yaw);

// The cell that holds a place in the world.
enum waystar_code waystar_grid_to_cell(const struct waystar_grid *grid,
                                       struct waystar_point place,
                                       struct waystar_cell *cell);

// Where a cell's centre, or any real point, lies in the world.
enum waystar_code waystar_grid_to_world(const struct waystar_grid *grid,
                                        struct waystar_point point,
                                        struct waystar_point *place);

// Finds a cheapest path.
enum waystar_code waystar_grid_find_path(const struct waystar_grid *grid,
                                         int32_t from_x,
                                         int32_t from_y,
                                         int32_t to_x,
                                         int32_t to_y,
                                         const struct waystar_options *options,
                                         struct waystar_result **result);

// The same to the cheapest of several goals.
enum waystar_code waystar_grid_find_path_to_any(const struct waystar_grid *grid,
                                                struct waystar_cell start,
                                                const struct waystar_cell *goals,
                                                size_t count,
                                                const struct waystar_options *options,
                                                struct waystar_result **result);

// Finds the shortest line through the plane, at any angle, to the nearest of the goals.
enum waystar_code waystar_grid_find_any_angle_path(const struct waystar_grid *grid,
                                                   struct waystar_point start,
                                                   const struct waystar_point *goals,
                                                   size_t count,
                                                   const struct waystar_options *options,
                                                   struct waystar_result **result);

// Writes a row for each start, with its cost to each goal. Here and below, NULL rules are the
// grid's own, and `room` must be the length of the answer.
enum waystar_code waystar_grid_cost_matrix(const struct waystar_grid *grid,
                                           const struct waystar_cell *starts,
                                           size_t start_count,
                                           const struct waystar_cell *goals,
                                           size_t goal_count,
                                           const struct waystar_rules *rules,
                                           double *costs,
                                           size_t room);

enum waystar_code waystar_grid_can_stand(const struct waystar_grid *grid,
                                         struct waystar_cell cell,
                                         const struct waystar_rules *rules,
                                         bool *answer);

enum waystar_code waystar_grid_can_see(const struct waystar_grid *grid,
                                       struct waystar_cell from,
                                       struct waystar_cell to,
                                       const struct waystar_rules *rules,
                                       bool *answer);

// The place of the first cell that the agent cannot stand on or step to, or else `count`.
enum waystar_code waystar_grid_first_blocked(const struct waystar_grid *grid,
                                             const struct waystar_cell *path,
                                             size_t count,
                                             const struct waystar_rules *rules,
                                             size_t *place);

// The cells in sight, and the walls beside them.
enum waystar_code waystar_grid_visible_from(const struct waystar_grid *grid,
                                            struct waystar_cell cell,
                                            double radius,
                                            const struct waystar_rules *rules,
                                            struct waystar_cells **cells);

// Writes 1 for each cell where the agent fits, and else 0.
enum waystar_code waystar_grid_standing_room(const struct waystar_grid *grid,
                                             const struct waystar_rules *rules,
                                             uint8_t *fits,
                                             size_t room);

enum waystar_code waystar_grid_wall_distances(const struct waystar_grid *grid,
                                              const struct waystar_rules *rules,
                                              double *distances,
                                              size_t room);

// Places for a group: the cells with the cheapest way to a goal, on which no two agents touch.
enum waystar_code waystar_grid_places_near(const struct waystar_grid *grid,
                                           struct waystar_cell goal,
                                           size_t count,
                                           const struct waystar_options *options,
                                           struct waystar_cells **cells);

enum waystar_code waystar_grid_sliced_search(const struct waystar_grid *grid,
                                             struct waystar_cell start,
                                             const struct waystar_cell *goals,
                                             size_t count,
                                             const struct waystar_options *options,
                                             struct waystar_sliced_search **search);

// Searches on for so many expansions. The result is NULL until the search has ended.
enum waystar_code waystar_sliced_search_resume(struct waystar_sliced_search *search,
                                               const struct waystar_grid *grid,
                                               uint64_t expansions,
                                               struct waystar_result **result);

// The way to the cell that has come nearest so far.
enum waystar_code waystar_sliced_search_best_path(const struct waystar_sliced_search *search,
                                                  struct waystar_cells **path);

void waystar_sliced_search_free(struct waystar_sliced_search *search);

// The cost of every cell to the nearest of the goals, whose starting values may be NULL. In a
// sliced field no cell has a cost until it is resumed.
enum waystar_code waystar_grid_field_to(const struct waystar_grid *grid,
                                        const struct waystar_cell *goals,
                                        const double *values,
                                        size_t count,
                                        bool sliced,
                                        const struct waystar_options *options,
                                        struct waystar_field **field);

// The same from the nearest of the starts.
enum waystar_code waystar_grid_field_from(const struct waystar_grid *grid,
                                          const struct waystar_cell *starts,
                                          const double *values,
                                          size_t count,
                                          bool sliced,
                                          const struct waystar_options *options,
                                          struct waystar_field **field);

// Builds it, or repairs it after edits, for so many expansions; UINT64_MAX goes to the end.
enum waystar_code waystar_field_resume(struct waystar_field *field,
                                       const struct waystar_grid *grid,
                                       uint64_t expansions,
                                       bool *is_complete);

// INFINITY where there is no way.
double waystar_field_cost(const struct waystar_field *field, struct waystar_cell cell);

// The next cell towards the points, or the cell itself where there is none.
struct waystar_cell waystar_field_next_step(const struct waystar_field *field,
                                            struct waystar_cell cell);

// Which of the points is nearest, or -1.
int64_t waystar_field_source(const struct waystar_field *field, struct waystar_cell cell);

// The steps from a cell, best first, for a unit whose best one is taken.
enum waystar_code waystar_field_steps(const struct waystar_field *field,
                                      const struct waystar_grid *grid,
                                      struct waystar_cell cell,
                                      struct waystar_cells **steps);

// Writes the cost of every cell, row after row.
enum waystar_code waystar_field_costs(const struct waystar_field *field,
                                      const struct waystar_grid *grid,
                                      double *costs,
                                      size_t room);

void waystar_field_free(struct waystar_field *field);

// Plans for an agent from each start to the goal beside it. NULL rules are the grid's own, with no
// diagonal steps. The first plan is improved for `time_limit` seconds, or with 0 in the same way on every run.
enum waystar_code waystar_grid_plan_agents(const struct waystar_grid *grid,
                                           const struct waystar_cell *starts,
                                           const struct waystar_cell *goals,
                                           size_t count,
                                           const struct waystar_rules *rules,
                                           double time_limit,
                                           struct waystar_plan **plan);

enum waystar_status waystar_plan_status(const struct waystar_plan *plan);

const char *waystar_plan_reason(const struct waystar_plan *plan);

// An agent's cell for each tick up to its last arrival. The plan owns the array.
const struct waystar_cell *waystar_plan_path(const struct waystar_plan *plan,
                                             size_t agent,
                                             size_t *length);

void waystar_plan_free(struct waystar_plan *plan);

enum waystar_code waystar_volume_new(uint32_t width,
                                     uint32_t height,
                                     uint32_t depth,
                                     struct waystar_volume **volume);

// Row after row, and floor after floor.
enum waystar_code waystar_volume_from_costs(uint32_t width,
                                            uint32_t height,
                                            uint32_t depth,
                                            const double *costs,
                                            struct waystar_volume **volume);

enum waystar_code waystar_volume_load(const char *path, struct waystar_volume **volume);

enum waystar_code waystar_volume_save(const struct waystar_volume *volume, const char *path);

void waystar_volume_free(struct waystar_volume *volume);

// Its width, height and depth.
struct waystar_voxel waystar_volume_size(const struct waystar_volume *volume);

enum waystar_code waystar_volume_set_rules(struct waystar_volume *volume,
                                           const struct waystar_rules *rules);

enum waystar_code waystar_volume_fill(struct waystar_volume *volume,
                                      struct waystar_voxel corner,
                                      struct waystar_voxel opposite,
                                      double cost);

enum waystar_code waystar_volume_set_cell_size(struct waystar_volume *volume,
                                               double width,
                                               double height,
                                               double depth);

enum waystar_code waystar_volume_add_link(struct waystar_volume *volume,
                                          struct waystar_voxel from,
                                          struct waystar_voxel to,
                                          double cost,
                                          bool one_way,
                                          const char *kind);

enum waystar_code waystar_volume_remove_links(struct waystar_volume *volume,
                                              struct waystar_voxel one,
                                              struct waystar_voxel other);

enum waystar_code waystar_volume_warm_up(struct waystar_volume *volume,
                                         size_t queries,
                                         const struct waystar_options *options);

enum waystar_code waystar_volume_prepare(struct waystar_volume *volume, uint64_t budget);

enum waystar_code waystar_volume_find_path(const struct waystar_volume *volume,
                                           struct waystar_voxel start,
                                           const struct waystar_voxel *goals,
                                           size_t count,
                                           const struct waystar_options *options,
                                           struct waystar_result **result);

enum waystar_code waystar_volume_sliced_search(const struct waystar_volume *volume,
                                               struct waystar_voxel start,
                                               const struct waystar_voxel *goals,
                                               size_t count,
                                               const struct waystar_options *options,
                                               struct waystar_volume_search **search);

enum waystar_code waystar_volume_search_resume(struct waystar_volume_search *search,
                                               const struct waystar_volume *volume,
                                               uint64_t expansions,
                                               struct waystar_result **result);

void waystar_volume_search_free(struct waystar_volume_search *search);

// As `waystar_grid_field_to`.
enum waystar_code waystar_volume_field_to(const struct waystar_volume *volume,
                                          const struct waystar_voxel *goals,
                                          const double *values,
                                          size_t count,
                                          bool sliced,
                                          const struct waystar_options *options,
                                          struct waystar_volume_field **field);

enum waystar_code waystar_volume_field_from(const struct waystar_volume *volume,
                                            const struct waystar_voxel *starts,
                                            const double *values,
                                            size_t count,
                                            bool sliced,
                                            const struct waystar_options *options,
                                            struct waystar_volume_field **field);

enum waystar_code waystar_volume_field_resume(struct waystar_volume_field *field,
                                              const struct waystar_volume *volume,
                                              uint64_t expansions,
                                              bool *is_complete);

double waystar_volume_field_cost(const struct waystar_volume_field *field,
                                 struct waystar_voxel voxel);

struct waystar_voxel waystar_volume_field_next_step(const struct waystar_volume_field *field,
                                                    struct waystar_voxel voxel);

void waystar_volume_field_free(struct waystar_volume_field *field);

// Arc i leads from node from[i] to node to[i].
enum waystar_code waystar_graph_from_arcs(uint32_t node_count,
                                          const uint32_t *from,
                                          const uint32_t *to,
                                          const double *weights,
                                          size_t arc_count,
                                          bool undirected,
                                          struct waystar_graph **graph);

// Reads any graph that the command reads. The column of costs may be NULL.
enum waystar_code waystar_graph_load(const char *path,
                                     const char *cost_column,
                                     bool undirected,
                                     struct waystar_graph **graph);

enum waystar_code waystar_graph_save(const struct waystar_graph *graph, const char *path);

void waystar_graph_free(struct waystar_graph *graph);

uint32_t waystar_graph_node_count(const struct waystar_graph *graph);

// What its file calls a node, or NULL if there is no such node. The graph owns the text.
const char *waystar_graph_node_name(const struct waystar_graph *graph, uint32_t node);

enum waystar_code waystar_graph_find_node(const struct waystar_graph *graph,
                                          const char *name,
                                          uint32_t *node);

// A place for each node: on the plane, or as longitude and latitude.
enum waystar_code waystar_graph_set_coordinates(struct waystar_graph *graph,
                                                const struct waystar_point *places,
                                                size_t count,
                                                bool on_sphere);

enum waystar_code waystar_graph_nearest_node(const struct waystar_graph *graph,
                                             struct waystar_point place,
                                             uint32_t *node);

// INFINITY closes the arc.
enum waystar_code waystar_graph_set_weight(struct waystar_graph *graph, size_t arc, double weight);

enum waystar_code waystar_graph_warm_up(struct waystar_graph *graph, size_t queries);

enum waystar_code waystar_graph_prepare(struct waystar_graph *graph);

// Finds a cheapest path to the cheapest of the goals.
enum waystar_code waystar_graph_find_path(const struct waystar_graph *graph,
                                          uint32_t start,
                                          const uint32_t *goals,
                                          size_t count,
                                          const struct waystar_options *options,
                                          struct waystar_result **result);

// Writes each node's cost to the nearest of the goals: INFINITY where there is no way, or it is
// above `max_cost`.
enum waystar_code waystar_graph_field_to(const struct waystar_graph *graph,
                                         const uint32_t *goals,
                                         size_t count,
                                         double max_cost,
                                         double *costs,
                                         size_t room);

// The same from the nearest of the starts.
enum waystar_code waystar_graph_field_from(const struct waystar_graph *graph,
                                           const uint32_t *starts,
                                           size_t count,
                                           double max_cost,
                                           double *costs,
                                           size_t room);

enum waystar_code waystar_graph_cost_matrix(const struct waystar_graph *graph,
                                            const uint32_t *starts,
                                            size_t start_count,
                                            const uint32_t *goals,
                                            size_t goal_count,
                                            double *costs,
                                            size_t room);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WAYSTAR_H */
