#include <stdio.h>
#include <stdlib.h>
#include <waystar.h>

static void check(waystar_code code) {
  if (code == WAYSTAR_OK) return;
  fprintf(stderr, "%s\n", waystar_last_error());
  exit(1);
}

static void walk(const waystar_grid *grid) {
  waystar_result *result;
  size_t length;
  check(waystar_grid_find_path(grid, 0, 0, 2, 0, NULL, &result));
  const waystar_cell *path = waystar_result_cells(result, &length);
  for (size_t i = 0; i < length; i++) printf("%d,%d ", path[i].x, path[i].y);
  printf("costs %g\n", waystar_result_cost(result));
  waystar_result_free(result);
}

int main(void) {
  const double costs[] = {1, INFINITY, 1,
                          1, 3,        1};
  waystar_grid *grid;
  check(waystar_grid_from_costs(3, 2, costs, &grid));
  walk(grid);                             /* 0,0 0,1 1,1 2,1 2,0 costs 6 */
  check(waystar_grid_set(grid, 1, 0, 1)); /* a door opens */
  walk(grid);                             /* 0,0 1,0 2,0 costs 2 */
  waystar_grid_free(grid);
  return 0;
}
