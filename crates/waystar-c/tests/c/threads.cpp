// Threads share a grid, and each has an error message of its own.
#include <string>
#include <thread>
#include <vector>

#include "check.h"

static void ask(const waystar_grid *grid, int row) {
  waystar_result *result;
  for (int round = 0; round < 20; round++) {
    CHECK(waystar_grid_find_path(grid, 1000 + row, 0, 0, 0, nullptr, &result) == WAYSTAR_OUT_OF_BOUNDS);
    OK(waystar_grid_find_path(grid, 0, row, 31, row, nullptr, &result));
    CHECK(waystar_result_cost(result) == 35);
    waystar_result_free(result);
    std::this_thread::yield();
    CHECK(strstr(waystar_last_error(), std::to_string(1000 + row).c_str()));
  }
}

int main() {
  waystar_grid *grid;
  OK(waystar_grid_new(32, 32, &grid));
  OK(waystar_grid_fill(grid, {16, 0}, {16, 31}, 5));
  std::vector<std::thread> threads;
  for (int row = 0; row < 4; row++) threads.emplace_back(ask, grid, row);
  for (auto &thread : threads) thread.join();
  CHECK(!*waystar_last_error());
  waystar_grid_free(grid);
}
