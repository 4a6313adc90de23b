// Form fields. Each shows the value that is in force, except while the user is typing in it.

import { notify } from "./notice.js";
import { usesHeuristic, usesWeight } from "./words.js";

/** @import {Method} from "./words.js" */

/** The fields that hold text which has not been entered yet. @type {WeakSet<EventTarget>} */
const unfinished = new WeakSet();
/** What each field was last told to show. @type {WeakMap<HTMLInputElement, string>} */
const inForce = new WeakMap();

addEventListener("input", ({ target }) => isTextField(target) && unfinished.add(target), true);
for (const type of ["change", "focusout"])
  addEventListener(type, ({ target }) => target && unfinished.delete(target), true);

/** @param {EventTarget | null} target @returns {target is HTMLInputElement} */
export function isTextField(target) {
  const fields = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.matches(fields);
}

/** @param {HTMLInputElement} input */
export function isUnfinished(input) {
  return unfinished.has(input);
}

/** Enters what has been typed, as leaving the field would. @param {HTMLInputElement} input */
export function finish(input) {
  input.blur();
  input.focus();
}

/** Drops what has been typed. @param {HTMLInputElement} input */
export function restore(input) {
  unfinished.delete(input);
  fill(input, inForce.get(input) ?? "");
}

/** A form's input or list. @param {HTMLFormElement} form @param {string} name */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {HTMLInputElement} input @param {string | number | boolean} value */
export function fill(input, value) {
  if (typeof value === "boolean") return void (input.checked = value);
  inForce.set(input, String(value));
  if (unfinished.has(input) || input.value === String(value)) return;
  input.value = String(value);
  // Someone who has just tabbed here expects to type over the text.
  if (input === document.activeElement && isTextField(input)) input.select();
}

/** Shows values in the fields of those names.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | boolean>} values
 */
export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) fill(field(form, name), value);
}

/** Shows how to search, and greys what the algorithm has no use for.
 * @param {HTMLFormElement} form
 * @param {Method} method
 */
export function fillMethod(form, method) {
  const { algorithm, heuristic, heuristic_weight, tie_break } = method;
  fillForm(form, { algorithm, heuristic, heuristic_weight, tie_break });
  field(form, "heuristic").disabled = !usesHeuristic(method);
  field(form, "heuristic_weight").disabled = !usesWeight(method);
  field(form, "tie_break").disabled = ["bfs", "auto", "idastar"].includes(algorithm);
}

/** @param {HTMLInputElement} input */
export function valueOf({ type, value, valueAsNumber, checked }) {
  return type === "checkbox" ? checked : type === "number" ? valueAsNumber : value;
}

/** Says why a value cannot be taken, and puts back the one that is in force.
 * @param {HTMLInputElement} input
 * @param {string} why
 */
export function reject(input, why) {
  const name = input.ariaLabel ?? input.labels?.[0]?.textContent?.trim();
  restore(input);
  notify(`${why} “${name}” stays ${input.value || "empty"}.`, "error");
}

/** Calls `listener` when a field has a new, valid value, and rejects one that is not valid.
 * @param {HTMLFormElement} form
 * @param {(input: HTMLInputElement) => void} listener
 */
export function onValidChange(form, listener) {
  form.noValidate = true;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.checkValidity()) listener(input);
    else reject(input, input.validationMessage);
  });
}
