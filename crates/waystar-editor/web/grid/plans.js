// A plan for several agents in plain words.

import { number } from "../words.js";
import { isSame } from "./map.js";

/** @import {Judgement} from "../words.js" */
/** @import {Plan} from "./searcher.js" */

/** @param {Plan} plan @returns {Judgement & {brief: string}} */
export function judgePlan({ status, optimal, refusal }) {
  /** @param {Judgement["tone"]} tone @param {string} brief @param {string} more */
  const say = (tone, brief, more) => ({ tone, brief, text: `${brief} ${more}` });
  if (refusal) return say("bad", "No plan:", `${refusal}.`);
  if (status === "unreachable")
    return say("bad", "No plan.", "The agents cannot get past each other.");
  if (status !== "found")
    return say("caution", "Stopped at a limit.", "There may still be a plan.");
  if (optimal) return say("good", "This is a best plan.", "No other has a lower sum of ticks.");
  return say("plain", "No two agents collide.", "A plan with a lower sum of ticks may exist.");
}

/** @param {Plan} plan @returns {[string, string][]} */
export function factsOfPlan({ paths, sum_of_costs, makespan }) {
  const figures = {
    Agents: paths.length || null,
    "Sum of ticks": sum_of_costs,
    "Last arrival": makespan,
  };
  return Object.entries(figures).map(([name, it]) => [
    name,
    typeof it === "number" ? number(it) : "–",
  ]);
}

/** What each agent did in a tick. @param {Plan} plan @param {number} tick */
export function remarksOnPlan({ paths }, tick) {
  return paths.slice(0, 8).map((path, agent) => {
    const { x, y } = path[Math.min(tick, path.length - 1)];
    const waits = tick > 0 && tick < path.length && isSame(path[tick - 1], path[tick]);
    const deed = tick === 0 ? "starts at" : waits ? "waits at" : "steps to";
    return `Agent ${agent + 1} ${tick >= path.length - 1 ? "has arrived at" : deed} ${x},${y}.`;
  });
}
