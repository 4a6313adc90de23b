/* Each kind of call, with answers that can be worked out by hand. It writes files where it runs. */
#include "check.h"

static const double X = INFINITY;

static double spent(waystar_result *result) {
  double cost = waystar_result_cost(result);
  waystar_result_free(result);
  return cost;
}

static double cost(const waystar_grid *grid, waystar_cell from, waystar_cell to, const waystar_options *options) {
  waystar_result *result;
  OK(waystar_grid_find_path(grid, from.x, from.y, to.x, to.y, options, &result));
  return spent(result);
}

static size_t counted(waystar_cells *cells) {
  size_t length;
  waystar_cells_items(cells, &length);
  waystar_cells_free(cells);
  return length;
}

/* Five by three, with four steps, and a wall that is open at the bottom. */
static waystar_grid *room(void) {
  const double costs[] = {1, 1, X, 1, 1, 1, 1, X, 1, 1, 1, 1, 1, 1, 1};
  waystar_grid *grid;
  waystar_rules *rules;
  OK(waystar_grid_from_costs(5, 3, costs, &grid));
  OK(waystar_rules_new(&rules));
  OK(waystar_rules_set_diagonal(rules, "never"));
  OK(waystar_grid_set_rules(grid, rules));
  waystar_rules_free(rules);
  return grid;
}

static const waystar_cell A = {0, 0}, B = {4, 0}, DOOR = {2, 2};

static void results_outlive_their_grid(void) {
  waystar_grid *grid = room();
  waystar_result *found, *shut;
  size_t length;
  OK(waystar_grid_find_path(grid, 0, 0, 4, 0, NULL, &found));
  OK(waystar_grid_set(grid, 2, 2, X));
  OK(waystar_grid_find_path(grid, 0, 0, 4, 0, NULL, &shut));
  waystar_grid_free(grid);
  const waystar_cell *path = waystar_result_cells(found, &length);
  CHECK(length == 9 && path[4].x == 2 && path[4].y == 2 && waystar_result_is_optimal(found));
  CHECK(waystar_result_status(found) == WAYSTAR_FOUND && !waystar_result_reason(found));
  CHECK(waystar_result_status(shut) == WAYSTAR_UNREACHABLE);
  CHECK(!strcmp(waystar_result_reason(shut), "disconnected"));
  CHECK(!waystar_result_cells(shut, &length) && length == 0);
  CHECK(spent(found) == 8 && spent(shut) == X);
}

static void options_and_rules(void) {
  waystar_grid *grid = room();
  waystar_options *options;
  waystar_rules *rules;
  waystar_result *result;
  const double extra = 10;
  OK(waystar_options_new(&options));
  OK(waystar_options_set_extra_costs(options, &DOOR, &extra, 1));
  CHECK(cost(grid, A, B, options) == 18);
  OK(waystar_options_set_extra_costs(options, NULL, NULL, 0));
  OK(waystar_options_set_avoid(options, &DOOR, 1));
  CHECK(cost(grid, A, B, options) == X);
  OK(waystar_options_set_avoid(options, NULL, 0));
  OK(waystar_options_set_within(options, 3));
  CHECK(cost(grid, A, B, options) == 1);
  OK(waystar_options_set_within(options, 0));
  OK(waystar_options_set_snap(options, 1));
  CHECK(cost(grid, A, CELL(2, 0), options) == 1);

  OK(waystar_grid_rules(grid, &rules));
  OK(waystar_rules_set_turn_cost(rules, 10));
  OK(waystar_options_set_rules(options, rules));
  CHECK(cost(grid, A, B, options) == 28);
  OK(waystar_options_set_algorithm(options, "dijkstra"));
  OK(waystar_options_set_max_expansions(options, 2));
  OK(waystar_grid_find_path(grid, 0, 0, 4, 0, options, &result));
  CHECK(waystar_result_status(result) == WAYSTAR_STOPPED && spent(result) == X);
  waystar_rules_free(rules);
  waystar_options_free(options);
  waystar_grid_free(grid);
}

static void worlds_survive_a_file(void) {
  waystar_grid *grid = room(), *loaded;
  OK(waystar_grid_set_wrap(grid, "x"));
  CHECK(cost(grid, A, B, NULL) == 1);
  OK(waystar_grid_set_wrap(grid, NULL));
  OK(waystar_grid_add_one_way(grid, DOOR, CELL(3, 2)));
  OK(waystar_grid_add_link(grid, B, A, 20, true, "ladder"));
  OK(waystar_grid_warm_up(grid, 1000, NULL));
  OK(waystar_grid_prepare(grid, 0, false));
  OK(waystar_grid_save(grid, "room.waystar"));
  OK(waystar_grid_load("room.waystar", NULL, &loaded));
  CHECK(cost(loaded, A, B, NULL) == 8 && cost(loaded, B, A, NULL) == 20);
  OK(waystar_grid_remove_links(loaded, A, B));
  CHECK(cost(loaded, B, A, NULL) == X);
  waystar_grid_free(loaded);
  waystar_grid_free(grid);

  OK(waystar_grid_from_bytes((const uint8_t *)"S..\n..G\n", 8, NULL, &grid));
  OK(waystar_grid_set_hex(grid, "odd-r"));
  CHECK(cost(grid, A, CELL(2, 1), NULL) == 3 && cost(grid, CELL(0, 1), CELL(2, 0), NULL) == 2);
  waystar_grid_free(grid);
}

static void slices_and_fields_follow_edits(void) {
  waystar_grid *grid = room();
  waystar_sliced_search *search;
  waystar_field *field;
  waystar_result *result;
  waystar_cells *cells;
  bool is_complete;
  double costs[15];
  OK(waystar_grid_sliced_search(grid, A, &B, 1, NULL, &search));
  OK(waystar_sliced_search_resume(search, grid, 1, &result));
  CHECK(!result);
  OK(waystar_grid_field_to(grid, &B, NULL, 1, true, NULL, &field));
  CHECK(waystar_field_cost(field, A) == X);
  OK(waystar_field_resume(field, grid, UINT64_MAX, &is_complete));
  CHECK(is_complete && waystar_field_cost(field, A) == 8);
  waystar_field *outward;
  OK(waystar_grid_field_from(grid, &A, NULL, 1, false, NULL, &outward));
  CHECK(waystar_field_cost(outward, B) == 8);
  waystar_field_free(outward);

  OK(waystar_grid_set(grid, 2, 0, 1));
  while (!result) OK(waystar_sliced_search_resume(search, grid, 1, &result));
  CHECK(spent(result) == 4);
  OK(waystar_field_resume(field, grid, UINT64_MAX, &is_complete));
  OK(waystar_field_costs(field, grid, costs, 15));
  CHECK(costs[0] == 4 && costs[7] == X && waystar_field_next_step(field, A).x == 1);
  OK(waystar_field_steps(field, grid, A, &cells));
  CHECK(counted(cells) > 0 && waystar_field_source(field, A) == 0);
  waystar_grid_free(grid);
  waystar_sliced_search_free(search);
  waystar_field_free(field);
}

static void lines_matrices_and_agents(void) {
  waystar_grid *grid = room();
  waystar_result *result;
  waystar_plan *plan;
  waystar_cells *cells;
  size_t length;
  double costs[4];
  bool answer;
  const waystar_cell ends[] = {{0, 0}, {4, 0}}, swapped[] = {{4, 0}, {0, 0}};
  OK(waystar_grid_cost_matrix(grid, ends, 2, swapped, 2, NULL, costs, 4));
  CHECK(costs[0] == 8 && costs[1] == 0);
  OK(waystar_grid_can_see(grid, A, B, NULL, &answer));
  CHECK(!answer);
  OK(waystar_grid_places_near(grid, B, 3, NULL, &cells));
  CHECK(counted(cells) == 3);
  OK(waystar_grid_plan_agents(grid, ends, swapped, 2, NULL, 0, &plan));
  const waystar_cell *path = waystar_plan_path(plan, 1, &length);
  CHECK(waystar_plan_status(plan) == WAYSTAR_FOUND && length >= 9 && path[length - 1].x == 0);
  CHECK(!waystar_plan_path(plan, 2, &length));
  waystar_plan_free(plan);
  waystar_grid_free(grid);

  OK(waystar_grid_new(5, 3, &grid));
  OK(waystar_grid_fill(grid, CELL(2, 0), CELL(2, 1), X));
  OK(waystar_grid_find_any_angle_path(grid, POINT(0, 0), &POINT(4, 0), 1, NULL, &result));
  CHECK(waystar_result_points(result, &length)[1].x == 1.5 && length == 4);
  NEAR(spent(result), 1 + 3 * sqrt(2));
  waystar_grid_free(grid);
}

static void volumes(void) {
  waystar_volume *volume, *loaded;
  waystar_volume_field *field;
  waystar_volume_search *search;
  waystar_result *result;
  size_t length;
  bool is_complete;
  OK(waystar_volume_new(3, 3, 3, &volume));
  OK(waystar_volume_find_path(volume, VOXEL(0, 0, 0), &VOXEL(2, 2, 2), 1, NULL, &result));
  CHECK(waystar_result_voxels(result, &length)[1].z == 1 && length == 3);
  NEAR(spent(result), 2 * sqrt(3));
  OK(waystar_volume_fill(volume, VOXEL(0, 0, 1), VOXEL(2, 2, 1), X));
  OK(waystar_volume_add_link(volume, VOXEL(1, 0, 0), VOXEL(1, 0, 2), 5, false, NULL));
  OK(waystar_volume_prepare(volume, 0));
  OK(waystar_volume_save(volume, "house.waystar"));
  OK(waystar_volume_load("house.waystar", &loaded));
  OK(waystar_volume_sliced_search(loaded, VOXEL(0, 0, 0), &VOXEL(0, 0, 2), 1, NULL, &search));
  do OK(waystar_volume_search_resume(search, loaded, 1, &result));
  while (!result);
  CHECK(spent(result) == 7);
  OK(waystar_volume_field_to(loaded, &VOXEL(0, 0, 2), NULL, 1, true, NULL, &field));
  OK(waystar_volume_field_resume(field, loaded, UINT64_MAX, &is_complete));
  CHECK(is_complete && waystar_volume_field_next_step(field, VOXEL(1, 0, 0)).z == 2);
  waystar_volume_field_free(field);
  OK(waystar_volume_field_from(loaded, &VOXEL(0, 0, 0), NULL, 1, false, NULL, &field));
  CHECK(waystar_volume_field_cost(field, VOXEL(0, 0, 2)) == 7);
  waystar_volume_field_free(field);
  waystar_volume_search_free(search);
  waystar_volume_free(loaded);
  waystar_volume_free(volume);
}

static void graphs(void) {
  const uint32_t from[] = {0, 1, 0}, to[] = {1, 2, 2}, goal = 2;
  const double weights[] = {1, 2, 5};
  waystar_graph *graph;
  waystar_result *result;
  size_t length;
  uint32_t node;
  double costs[3];
  OK(waystar_graph_from_arcs(3, from, to, weights, 3, false, &graph));
  OK(waystar_graph_prepare(graph));
  OK(waystar_graph_find_path(graph, 0, &goal, 1, NULL, &result));
  CHECK(waystar_result_nodes(result, &length)[1] == 1 && length == 3);
  CHECK(waystar_result_arcs(result, &length)[1] == 1 && length == 2 && spent(result) == 3);
  OK(waystar_graph_set_weight(graph, 1, X));
  OK(waystar_graph_field_to(graph, &goal, 1, X, costs, 3));
  CHECK(costs[0] == 5 && costs[1] == X && costs[2] == 0);
  OK(waystar_graph_field_from(graph, from, 1, 4, costs, 3));
  CHECK(costs[0] == 0 && costs[1] == 1 && costs[2] == X);
  waystar_graph_free(graph);

  FILE *file = fopen("roads.csv", "w");
  fputs("from,to,cost\nmill,ford,4\n", file);
  fclose(file);
  OK(waystar_graph_load("roads.csv", NULL, true, &graph));
  OK(waystar_graph_find_node(graph, "ford", &node));
  CHECK(!strcmp(waystar_graph_node_name(graph, node), "ford") && !waystar_graph_node_name(graph, 2));
  waystar_graph_free(graph);
}

int main(void) {
  results_outlive_their_grid();
  options_and_rules();
  worlds_survive_a_file();
  slices_and_fields_follow_edits();
  lines_matrices_and_agents();
  volumes();
  graphs();
  return 0;
}
