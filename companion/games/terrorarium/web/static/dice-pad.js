// @ts-check
// The players' own dice. Rolls that belong together go in together, and two small dice take one tap.

import { h, toast } from "/dom.js";
import { art, box } from "./box.js";

/** @typedef {{sides: number, dice: number, runes: boolean, label: string}} Roll */
/** @typedef {{enter: (...values: number[]) => void, send: (values: number[]) => void, clear: () => void}} Pad */

const MOST_PAIRED_SIDES = 6; // a table of two larger dice would not fit the screen

/** @param {Roll[]} rolls */
export const singleDice = (rolls) => rolls.flatMap((roll) => Array.from({ length: roll.dice }, () => roll));

/** @param {Roll} die */
const faces = ({ sides }) => Array.from({ length: sides }, (_, index) => index + 1);

/** @type {(die: Roll, value: number) => unknown} */
const face = ({ runes }, value) => [runes && art(`rune:${value}`), value];

/** @type {(die: Roll, pad: Pad) => HTMLElement} */
function keys(die, pad) {
  /** @param {number} value */
  const key = (value) => {
    const name = die.runes && `${value}, ${box.board.runes[value - 1]}`;
    return h("button", { "aria-label": name, "data-dice": value, onclick: () => pad.enter(value) }, face(die, value));
  };
  return h("div", { class: "keypad" }, faces(die).map(key));
}

/** @type {(first: Roll, second: Roll, pad: Pad) => HTMLElement} */
function pairs(first, second, pad) {
  /** @type {(one: number, other: number) => HTMLElement} */
  const key = (one, other) => {
    const name = `${first.label} ${one}, ${second.label} ${other}`;
    const attributes = { "aria-label": name, "data-dice": `${one} ${other}`, onclick: () => pad.enter(one, other) };
    return h("button", attributes, face(first, one), h("i", {}, other));
  };
  const all = faces(second).flatMap((other) => faces(first).map((one) => key(one, other)));
  return h("div", { class: "keypad pairs", style: `--columns: ${first.sides}` }, all);
}

/** @type {(dice: Roll[], pad: Pad) => HTMLElement} */
function typing(dice, pad) {
  const attributes = { id: "typed", inputmode: "numeric", autocomplete: "off", size: 2 * dice.length + 3 };
  const field = /** @type {HTMLInputElement} */ (
    h("input", { ...attributes, "aria-label": "The dice", placeholder: "Type" })
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const numbers = field.value.match(dice.some(({ sides }) => sides > 9) ? /\d+/g : /\d/g);
    if (numbers && !/[^\d\s,+]/.test(field.value)) pad.send(numbers.map(Number));
    else toast("Type only the numbers that the dice show, in this order.");
  };
  return h("form", { onsubmit }, field);
}

/**
 * @param {Roll[]} rolls
 * @param {number[]} entered the dice that have been tapped so far
 * @param {Pad} pad
 */
export function dicePad(rolls, entered, pad) {
  const dice = singleDice(rolls);
  const [next, after] = dice.slice(entered.length);
  const paired = after && Math.max(next.sides, after.sides) <= MOST_PAIRED_SIDES;
  const slots = dice.map(({ label, sides }, place) => {
    const turn = place - entered.length;
    const look = (turn === 0 && "now") || (turn === 1 && paired && "next");
    return h("span", { class: look }, `${label}: `, h("b", {}, entered[place] ?? `d${sides}`));
  });
  const again = entered.length > 0 && h("button", { class: "why", onclick: pad.clear }, "Again");
  return [
    h("div", { class: "row slots" }, slots, again, typing(dice, pad)),
    paired ? pairs(next, after, pad) : keys(next, pad),
  ];
}
