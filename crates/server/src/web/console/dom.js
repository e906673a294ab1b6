// Building pages. Whatever is not a node goes in as text, so nothing from the server can become markup.

import { queryString } from "./api.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {{element: HTMLElement, refresh?: () => Promise<void>}} Page `refresh` is called at intervals while the page shows. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** @template {Element} Parent @param {Parent} parent @param {...Child} children @returns {Parent} */
export function fill(parent, ...children) {
  const present = children.filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/** @param {string} className @param {...Child} children @returns {HTMLElement} */
export function box(className, ...children) {
  return element("div", { className }, ...children);
}

/** @param {string} className @param {...Child} children @returns {HTMLElement} */
export function span(className, ...children) {
  return element("span", { className }, ...children);
}

/** @param {string} page @param {import("./api.js").Query} query @param {...Child} children @returns {HTMLElement} */
export function link(page, query, ...children) {
  return element("a", { href: `#${page}${queryString(query)}` }, ...children);
}

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
export function field(label, control) {
  return element("label", {}, span("label", label), control);
}

/** @param {string} label @param {HTMLInputElement} control @returns {HTMLElement} */
export function checkbox(label, control) {
  control.type = "checkbox";
  return element("label", { className: "tick" }, control, label);
}

/** @param {Record<string, string>} choices Each option's text, by its value. @returns {HTMLSelectElement} */
export function dropdown(choices) {
  return element("select", {}, ...Object.entries(choices).map(([value, text]) => element("option", { value }, text)));
}

/** @param {unknown} error @returns {HTMLElement} */
export function errorMessage(error) {
  return element("p", { className: "problem", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/**
 * A form that shows what its action gives, or its error, beneath it.
 * @param {string} verb
 * @param {() => Promise<Child>} action
 * @param {...Child} controls
 * @returns {HTMLFormElement}
 */
export function form(verb, action, ...controls) {
  const button = element("button", { className: "main" }, verb);
  const outcome = element("output");
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (button.disabled) return;
    button.disabled = true;
    fill(outcome, await action().catch(errorMessage));
    button.disabled = false;
  }
  return element("form", { onsubmit }, ...controls, button, outcome);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {Record<string, (item: Item) => Child>} columns Each column's content, by its heading. A heading that starts with # marks a column of numbers.
 * @param {string} whenEmpty
 * @returns {HTMLElement}
 */
export function table(items, columns, whenEmpty) {
  if (items.length === 0) return element("p", { className: "quiet" }, whenEmpty);
  /** @param {"th" | "td"} tag @param {(heading: string) => Child} content @returns {HTMLElement} */
  function row(tag, content) {
    const cells = Object.keys(columns).map((it) => element(tag, { className: it[0] === "#" ? "number" : "" }, content(it)));
    return element("tr", {}, ...cells);
  }
  const head = element("thead", {}, row("th", (heading) => heading.replace(/^#/, "")));
  const body = element("tbody", {}, ...items.map((item) => row("td", (heading) => columns[heading](item))));
  return box("scroll", element("table", {}, head, body));
}

/** @param {{name: string, value: Child}[]} pairs @returns {HTMLElement} */
export function definitionList(pairs) {
  return element("dl", {}, ...pairs.flatMap(({ name, value }) => [element("dt", {}, name), element("dd", {}, value)]));
}

/** @param {number | undefined} number @returns {string} */
export function formatNumber(number) {
  return typeof number === "number" ? number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 1 : 0 }) : "";
}

/**
 * Makes a function that redraws only when its data has changed, so that a selection or the focus is not lost for nothing.
 * @template Data
 * @param {HTMLElement} parent
 * @param {(data: Data) => Child} draw
 * @returns {(data: Data) => void}
 */
export function redrawing(parent, draw) {
  let last = "";
  return (data) => {
    const text = JSON.stringify(data);
    if (text !== last) fill(parent, draw(data));
    last = text;
  };
}
