// A plain Dijkstra, and random numbers from a seed.

export function seeded(seed) {
  return (below) => Math.floor(((seed = (seed * 48271 + 11) % 2147483647) / 2147483647) * below);
}

/** The cost between two cells of rows of costs, in eight directions with no corner cut. */
export function cheapest(rows, start, goal) {
  const isOpen = (x, y) => rows[y]?.[x] < Infinity;
  const [open, done] = [isOpen(...start) ? [[0, ...start]] : [], new Set()];
  while (open.length > 0) {
    const [cost, x, y] = open.sort((one, other) => other[0] - one[0]).pop();
    if (x === goal[0] && y === goal[1]) return cost;
    if (done.has(`${x},${y}`)) continue;
    done.add(`${x},${y}`);
    for (const u of [x - 1, x, x + 1]) {
      for (const v of [y - 1, y, y + 1]) {
        if (isOpen(u, v) && isOpen(u, y) && isOpen(x, v))
          open.push([cost + Math.hypot(u - x, v - y) * rows[v][u], u, v]);
      }
    }
  }
  return Infinity;
}
