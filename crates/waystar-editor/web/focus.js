// A control that is hidden or disabled while it has the focus passes it to its neighbour, so that
// someone at the keyboard need not start again from the top of the page.

const CONTROLS = "button, select, input, textarea, [tabindex]";

/** @param {HTMLElement} control */
function isUsable(control) {
  return control.tabIndex >= 0 && !control.matches(":disabled") && control.checkVisibility();
}

new MutationObserver((records) => {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !focused.matches(CONTROLS)) return;
  if (!records.some(({ target }) => target.contains(focused)) || isUsable(focused)) return;
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  const place = controls.indexOf(focused);
  const next = controls.slice(place).find(isUsable) ?? controls.findLast(isUsable);
  next?.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, attributeFilter: ["hidden", "disabled"] });

// A button that `enable` has turned off keeps the focus, and must still do nothing.
addEventListener(
  "click",
  (event) => {
    const isOff = event.target instanceof Element && event.target.closest("[aria-disabled=true]");
    if (isOff) event.stopPropagation();
  },
  true,
);
