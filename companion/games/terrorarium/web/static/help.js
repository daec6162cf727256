// @ts-check
// Who rolls and who deals. The browser remembers the choice for the next evening.

import { h } from "/dom.js";
import { post } from "/server.js";

const STORED = "terrorarium-help";
const CHOICES = { all: "The app rolls and deals", cards: "Our dice, the app's cards", none: "Our dice and cards" };

export const usualHelp = () => localStorage.getItem(STORED) ?? "all";

/** @param {string} chosen */
export function helpChoice(chosen) {
  const options = Object.entries(CHOICES).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": "Dice and cards" }, options));
  select.onchange = () => {
    localStorage.setItem(STORED, select.value);
    post("api/help", { help: select.value });
  };
  return select;
}
