/* Every mistake is a code with a message, and leaves the handles as they were. */
#include "check.h"

int main(void) {
  const double costs[] = {1, 1, 1, 1};
  const waystar_cell cells[] = {{0, 0}, {9, 9}};
  const uint32_t node = 7;
  waystar_grid *grid = (waystar_grid *)1, *other;
  waystar_result *result;
  waystar_rules *rules;
  waystar_options *options;
  waystar_field *field;
  waystar_graph *graph;
  waystar_volume *volume;
  size_t length = 1;
  double answer[4];
  bool is_complete;

  CHECK(!strcmp(waystar_last_error(), ""));
  FAILS(waystar_grid_from_costs(2, 2, NULL, &grid), WAYSTAR_INVALID_INPUT, "null");
  CHECK(!grid);
  FAILS(waystar_grid_from_costs(2, 2, costs, NULL), WAYSTAR_INVALID_INPUT, "null");
  FAILS(waystar_grid_from_costs(UINT32_MAX, UINT32_MAX, costs, &grid), WAYSTAR_TOO_LARGE, "cells");
  FAILS(waystar_volume_from_costs(1 << 22, 1 << 21, 1 << 21, costs, &volume), WAYSTAR_TOO_LARGE, "cells");
  CHECK(waystar_grid_from_costs(0, 2, costs, &grid) != WAYSTAR_OK);
  FAILS(waystar_grid_load("missing.map", NULL, &grid), WAYSTAR_IO, "No such file");
  FAILS(waystar_grid_load("\xff", NULL, &grid), WAYSTAR_INVALID_INPUT, "UTF-8");
  FAILS(waystar_grid_from_bytes((const uint8_t *)"", SIZE_MAX, NULL, &grid), WAYSTAR_TOO_LARGE, "bytes");
  FAILS(waystar_grid_find_path(NULL, 0, 0, 1, 1, NULL, &result), WAYSTAR_INVALID_INPUT, "grid");
  CHECK(waystar_result_cost(NULL) == INFINITY && !waystar_result_cells(NULL, &length) && !length);
  CHECK(waystar_grid_width(NULL) == 0);
  waystar_grid_free(NULL);
  waystar_result_free(NULL);

  OK(waystar_grid_from_costs(2, 2, costs, &grid));
  FAILS(waystar_grid_find_path(grid, INT32_MIN, 0, 1, 1, NULL, &result), WAYSTAR_OUT_OF_BOUNDS, "-2147483648");
  FAILS(waystar_grid_find_path_to_any(grid, cells[0], cells, SIZE_MAX / 4, NULL, &result), WAYSTAR_TOO_LARGE, "goals");
  FAILS(waystar_grid_set(grid, 0, 0, NAN), WAYSTAR_UNPRICED_TERRAIN, "no cost");
  FAILS(waystar_grid_set(grid, 0, 0, -1), WAYSTAR_UNPRICED_TERRAIN, "-1");
  FAILS(waystar_grid_set_many(grid, cells, (double[]){INFINITY, 2}, 2), WAYSTAR_OUT_OF_BOUNDS, "9");
  FAILS(waystar_grid_set_hex(grid, "round"), WAYSTAR_INVALID_INPUT, "odd-r");
  CHECK(waystar_grid_add_link(grid, CELL(0, 0), CELL(1, 1), -1, false, NULL) != WAYSTAR_OK);
  FAILS(waystar_grid_wall_distances(grid, NULL, answer, 3), WAYSTAR_INVALID_INPUT, "4 values");
  FAILS(waystar_grid_wall_distances(grid, NULL, NULL, 4), WAYSTAR_INVALID_INPUT, "null");

  OK(waystar_rules_new(&rules));
  OK(waystar_options_new(&options));
  FAILS(waystar_rules_set_diagonal(rules, NULL), WAYSTAR_INVALID_INPUT, "null");
  FAILS(waystar_rules_set_agent_radius(rules, NAN), WAYSTAR_INVALID_INPUT, "radius");
  OK(waystar_grid_set_rules(grid, rules));
  OK(waystar_options_set_smooth(options, true));
  FAILS(waystar_grid_field_to(grid, cells, NULL, 1, true, options, &field), WAYSTAR_UNSUPPORTED, "smooth");

  OK(waystar_grid_new(3, 3, &other));
  OK(waystar_grid_field_to(grid, cells, NULL, 1, true, NULL, &field));
  CHECK(waystar_field_resume(field, other, 100, &is_complete) == WAYSTAR_OUTDATED);
  CHECK(waystar_field_cost(field, CELL(INT32_MAX, -1)) == INFINITY);

  CHECK(waystar_graph_from_arcs(2, &node, &node, costs, 1, false, &graph) != WAYSTAR_OK);
  OK(waystar_graph_from_arcs(2, NULL, NULL, NULL, 0, false, &graph));
  FAILS(waystar_graph_find_path(graph, 0, &node, 1, NULL, &result), WAYSTAR_OUT_OF_BOUNDS, "node 7");
  CHECK(waystar_graph_set_weight(graph, SIZE_MAX, 1) != WAYSTAR_OK);

  OK(waystar_grid_find_path(grid, 0, 0, 1, 1, NULL, &result));
  NEAR(waystar_result_cost(result), sqrt(2));
  waystar_result_free(result);
  waystar_graph_free(graph);
  waystar_field_free(field);
  waystar_options_free(options);
  waystar_rules_free(rules);
  waystar_grid_free(other);
  waystar_grid_free(grid);
  return 0;
}
