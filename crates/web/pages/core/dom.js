// Building elements. Strings always become text nodes, so a name can never become markup.

import { isUnderWay, perform } from "./press.js";

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {{ length: number, [index: number]: Child }} Children */
/** @typedef {string | number | boolean | null | undefined | ((event: never) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes `onclick` adds a listener; `--x` sets a CSS variable. */

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (child === false || child === null || child === undefined) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? Array.from(child).flatMap(nodes) : [String(child)];
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children. If that removes the control in focus, the focus goes to the new
 * one with the same `data-key`.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const key =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return element;
}

/** @type {WeakMap<Element, Map<string, Element>>} */
const synced = new WeakMap();

/**
 * Gives an element a child for each item, and draws only the items that are new or have changed.
 * The others stay as they are, in the middle of their animations too.
 * @template T
 * @param {Element} element
 * @param {T[]} items all different
 * @param {(item: T) => Element} draw
 */
export function sync(element, items, draw) {
  const before = synced.get(element);
  const now = new Map(
    items.map((item) => {
      const key = JSON.stringify(item);
      return [key, before?.get(key) ?? draw(item)];
    }),
  );
  before?.forEach((child, key) => now.has(key) || child.remove());
  let next = element.firstElementChild;
  for (const child of now.values()) {
    if (child === next) next = next.nextElementSibling;
    else element.insertBefore(child, next);
  }
  synced.set(element, now);
}

/** @param {string} text a message from the server, in which backticks mark code */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * A picture that says nothing which the text around it doesn't.
 * @param {string} viewBox
 * @param {string} kind its class
 * @param {Child[]} children
 */
export function picture(viewBox, kind, ...children) {
  return s("svg", { viewBox, class: kind, "aria-hidden": true }, children);
}

/**
 * A button that keeps the focus while it is off, and across `fill`. If `act` gives a promise, the
 * button is busy until that settles.
 * @param {string} label
 * @param {() => unknown} act
 * @param {{ kind?: string, shortcut?: string, off?: boolean, pressed?: boolean, key?: string }} options
 */
export function button(
  label,
  act,
  { kind = "", shortcut, off = false, pressed, key = label } = {},
) {
  return h(
    "button",
    {
      type: "button",
      class: `button ${kind}`,
      "data-key": key,
      "aria-disabled": off || null,
      "aria-busy": isUnderWay(key) || null,
      "aria-pressed": pressed,
      "aria-keyshortcuts": shortcut,
      onclick: () => off || perform(key, act),
    },
    label,
    shortcut && h("kbd", { "aria-hidden": true }, shortcut),
  );
}

/**
 * A table in a frame that scrolls sideways on a narrow screen.
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child} rows
 * @param {string} kind
 */
export function table(label, headings, rows, kind = "") {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h(
    "div",
    { class: "table-frame", role: "group", "aria-label": label, tabindex: 0, "data-key": label },
    h("table", { class: kind }, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/**
 * Hands the person a file.
 * @param {string | null} name
 * @param {Blob} content
 */
export function download(name, content) {
  h("a", { href: URL.createObjectURL(content), download: name }).click();
}

/** @param {string} selector of a part of the page shell */
export function shell(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
