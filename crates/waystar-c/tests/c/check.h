#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waystar.h>

#define CHECK(condition)                                                                       \
  do {                                                                                         \
    if (!(condition)) {                                                                        \
      fprintf(stderr, "%s:%d: %s\n%s\n", __FILE__, __LINE__, #condition, waystar_last_error()); \
      exit(1);                                                                                 \
    }                                                                                          \
  } while (0)
#define OK(call) CHECK((call) == WAYSTAR_OK)
#define FAILS(call, code, words) CHECK((call) == (code) && strstr(waystar_last_error(), words))
#define NEAR(value, wanted) CHECK(fabs((value) - (wanted)) < 1e-9)
#define CELL(x, y) ((waystar_cell){x, y})
#define VOXEL(x, y, z) ((waystar_voxel){x, y, z})
#define POINT(x, y) ((waystar_point){x, y})
