// Builds the page from elements and text nodes, never from markup, so that a player's name stays text.

import "/taps.js";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

function nodes(children) {
  return [children].flat(Infinity).filter((child) => child !== false && child != null);
}

/** h("button", {class: "big", onclick}, "Go"). Children may be arrays; false and null are left out. */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = (id) => document.getElementById(id);

const shown = new WeakMap();

/** Fills `element` with build(data), only if `data` changed. Keyboard focus returns to the same control. */
export function show(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (shown.get(element) === key) return;
  shown.set(element, key);
  const controls = () => [...element.querySelectorAll("button, a, input, select, summary, [tabindex]")];
  const focused = document.activeElement;
  const place = controls().indexOf(focused);
  element.replaceChildren(...nodes(build(data)));
  if (place < 0) return;
  const twin = controls().find((control) => nameOf(control) === nameOf(focused));
  (twin ?? controls()[place] ?? controls()[0])?.focus({ preventScroll: true });
}

function nameOf(control) {
  return control.id || control.getAttribute("aria-label") || control.textContent;
}

export function toast(message) {
  const note = h("p", { class: "toast", role: "alert" }, message);
  document.querySelector(".toast")?.remove();
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), 6000);
}

/** Opens a modal dialog, which is removed when it closes. It takes the place of an open one with the same title. */
export function dialog(title, ...children) {
  for (const open of document.querySelectorAll("dialog[open]")) if (open.getAttribute("aria-label") === title) open.close();
  const close = h("button", { class: "quiet", onclick: () => box.close() }, "Close");
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("header", { class: "row spread" }, h("h2", {}, title), close),
    children,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Runs `act` only after a second, deliberate tap. */
export function askFirst(question, answer, act) {
  const confirm = () => {
    box.close();
    act();
  };
  const box = dialog(question, h("button", { class: "danger", onclick: confirm }, answer));
}
