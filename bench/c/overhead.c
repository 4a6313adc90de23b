/* The whole time of a query of one step from C, which is an upper bound on what the interface adds. */
#include <stdio.h>
#include <time.h>
#include <waystar.h>

enum { SIDE = 64, QUERIES = 1000000 };

int main(void) {
  static double costs[SIDE * SIDE];
  for (int cell = 0; cell < SIDE * SIDE; cell++) costs[cell] = 1;
  waystar_grid *grid;
  if (waystar_grid_from_costs(SIDE, SIDE, costs, &grid) != WAYSTAR_OK) return 1;

  clock_t began = clock();
  for (int query = 0; query < QUERIES; query++) {
    waystar_result *result;
    size_t length;
    int y = query % SIDE;
    if (waystar_grid_find_path(grid, 3, y, 4, y, NULL, &result) != WAYSTAR_OK) return 1;
    const waystar_cell *path = waystar_result_cells(result, &length);
    if (length != 2 || path[1].x != 4 || waystar_result_cost(result) != 1) return 1;
    waystar_result_free(result);
  }
  printf("%.2f µs a query\n", 1e6 * (double)(clock() - began) / CLOCKS_PER_SEC / QUERIES);
  waystar_grid_free(grid);
  return 0;
}
