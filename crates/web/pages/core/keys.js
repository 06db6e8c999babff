// Single-key shortcuts, which are those of the full-screen terminal.

/**
 * @param {AbortSignal} signal ends the shortcuts
 * @param {Record<string, () => unknown>} actions by key
 */
export function shortcuts(signal, actions) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    // AltGr, which many layouts need for [ and ], arrives as Ctrl and Alt together.
    const combined =
      event.metaKey ||
      (event.ctrlKey && !event.altKey) ||
      (event.altKey && /^(\w|Arrow.*)$/.test(event.key));
    const typing =
      event.target instanceof Element &&
      event.target.matches("input[type=text], input[type=number], select");
    if (combined || typing || event.defaultPrevented || document.querySelector("dialog[open]"))
      return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
