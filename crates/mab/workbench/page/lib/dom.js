// Builds elements. Text only ever becomes text nodes, so no user's words can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => void)>} Props */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props attributes, and listeners such as `onclick`
 * @param {Child[]} children
 */
function dress(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.filter((child) => child !== false && child != null && child !== "");
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return dress(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** @param {Child} label @param {() => void} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick: () => onclick(), ...props }, label);
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  centre: "M12 3v5M12 16v5M3 12h5M16 12h5M12 12h.01",
  close: "M7 7l10 10M17 7L7 17",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4",
};

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
  return button(icon, onclick, { class: "icon", title: label, "aria-label": label });
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {Child} label @param {HTMLInputElement} box */
export function check(label, box) {
  return h("label", { class: "check" }, box, label);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/** @param {HTMLSelectElement} select @param {[value: string, label: string][]} options @param {string} value */
export function offer(select, options, value) {
  fill(select, ...options.map(([value, label]) => h("option", { value }, label)));
  select.value = value;
  return select;
}

/** Scrolls `box` alone, never the page, until `item` shows. @param {Element} box @param {Element} item */
export function reveal(box, item) {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  box.scrollTop += Math.min(inner.top - outer.top - 4, 0) + Math.max(inner.bottom - outer.bottom + 4, 0);
}

/** Whether a key belongs to the control that has the focus. @param {KeyboardEvent} event */
export function isTaken({ target, defaultPrevented }) {
  return (
    defaultPrevented || (target instanceof Element && !!target.closest("input, textarea, select, dialog"))
  );
}
