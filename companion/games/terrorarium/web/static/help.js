// @ts-check
// Who rolls and who deals. The choice is kept with the game.

import { h } from "/dom.js";

const CHOICES = { all: "The app rolls and deals", cards: "Our dice, the app's cards", none: "Our dice and cards" };

/** @type {(chosen: string, onChoice?: (help: string) => void) => HTMLElement} */
export function helpChoice(chosen, onChoice) {
  const options = Object.entries(CHOICES).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = /** @type {HTMLSelectElement} */ (
    h("select", { name: "help", "aria-label": "Dice and cards" }, options)
  );
  select.onchange = () => onChoice?.(select.value);
  return select;
}
