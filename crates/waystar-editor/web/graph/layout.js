// Places for the nodes of a file that gives none: the more edges apart, the further apart.
// This is stress majorisation, after Gansner, Koren and North, "Graph Drawing by Stress Majorization".

/** @import {Edge} from "./graph.js" */

const ROUNDS = 120;
const EDGE_LENGTH = 3;

/** The first node lies to the left. @param {number} count @param {Edge[]} edges */
export function layOut(count, edges) {
  const hops = hopsBetween(count, edges);
  // A start with the right order along one axis keeps long graphs from folding.
  const places = hops[0].map((gap, index) => ({ x: gap, y: Math.sin(index * 2.4) }));
  for (let round = 0; round < ROUNDS && count > 1; round++) {
    places.forEach((place, index) => {
      let [x, y, weights] = [0, 0, 0];
      places.forEach((other, otherIndex) => {
        if (other === place) return;
        const [across, down, wanted] = [
          place.x - other.x,
          place.y - other.y,
          hops[index][otherIndex],
        ];
        const [stretch, weight] = [wanted / (Math.hypot(across, down) || 1), wanted ** -2];
        x += weight * (other.x + across * stretch);
        y += weight * (other.y + down * stretch);
        weights += weight;
      });
      Object.assign(place, { x: x / weights, y: y / weights });
    });
  }
  const rounded = (/** @type {number} */ at) => Math.round(at * EDGE_LENGTH * 10) / 10;
  return places.map(({ x, y }) => ({ x: rounded(x), y: rounded(y) }));
}

/** Nodes that nothing joins count as a little further apart than any others.
 * @param {number} count
 * @param {Edge[]} edges
 */
function hopsBetween(count, edges) {
  const neighbours = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const { from, to } of edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const reached = neighbours.map((_, first) => {
    const hops = new Map([[first, 0]]);
    for (const [node, gap] of hops)
      for (const next of neighbours[node]) if (!hops.has(next)) hops.set(next, gap + 1);
    return hops;
  });
  const far = 1 + Math.max(...reached.map((hops) => Math.max(...hops.values())));
  return reached.map((hops) => neighbours.map((_, node) => hops.get(node) ?? far));
}
