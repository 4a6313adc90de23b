// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {{new (): T}} [type]
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A copy of a template's one element. @param {string} selector */
export function stamp(selector) {
  const { content } = find(selector, HTMLTemplateElement);
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/** Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A form's input or list. @param {HTMLFormElement} form @param {string} name */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Shows values in the fields of those names.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | boolean>} values
 */
export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const input = field(form, name);
    if (typeof value === "boolean") input.checked = value;
    else input.value = String(value);
  }
}

/** Calls `listener` when a field has a new, valid value, and explains one that is not valid.
 * @param {HTMLFormElement} form
 * @param {(input: HTMLInputElement) => void} listener
 */
export function onValidChange(form, listener) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.reportValidity()) listener(input);
  });
}

/** @param {Element} list A `dl`. @param {[string, string][]} facts */
export function showFacts(list, facts) {
  const rows = facts.map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  list.replaceChildren(...rows);
}

/** Whether a key is meant for a field or a dialog, and so is no shortcut. @param {Event} event */
export function isTyping({ target }) {
  const fields = "select, textarea, dialog, input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.closest(fields) !== null;
}

/** A function that has `job` run once before the next frame, however often it is called.
 * @param {() => void} job
 */
export function oncePerFrame(job) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      job();
    });
  };
}
