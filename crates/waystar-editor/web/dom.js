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

/** A copy of a template's one element. Each `data-id` in it becomes an id, after `prefix`.
 * @param {string} selector
 */
export function stamp(selector, prefix = "") {
  const copy = document.importNode(find(selector, HTMLTemplateElement).content, true);
  for (const part of copy.querySelectorAll("[data-id]"))
    part.id = prefix + part.getAttribute("data-id");
  return /** @type {HTMLElement} */ (copy.firstElementChild);
}

/** Unlike `disabled`, this leaves the focus on the button.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
export function enable(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
}

/** Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} list A `dl`. @param {[string, string][]} facts */
export function showFacts(list, facts) {
  const rows = facts.map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  list.replaceChildren(...rows);
}

/** Has the browser save a file. @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
