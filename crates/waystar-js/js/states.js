// Rust knows the caller's states and nodes by their places in an array.

/**
 * A result with states in place of their numbers.
 * @template State
 * @param {any} result
 * @param {readonly State[]} states
 */
export function withStates(result, states) {
  /** @param {{state: number}} step */
  const named = (step) => ({ ...step, state: states[step.state] });
  result.path = result.path.map((/** @type {number} */ place) => states[place]);
  if (result.trace) {
    result.trace = result.trace.map((/** @type {any} */ step) => ({
      ...named(step),
      parent: step.parent === null ? null : states[step.parent],
      generated: step.generated.map(named),
    }));
  }
  return result;
}
