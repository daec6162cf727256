// @ts-check
// The players' own dice. Rolls that belong together go in together, and two small dice take one tap.

import { h, toast } from "/dom.js";
import { art, box } from "./box.js";

/** @typedef {{sides: number, dice: number, runes: boolean, label: string, prompt: string, phase: string}} Roll */
/** @typedef {{enter: (...values: number[]) => void, clear: () => void}} Pad */

const MOST_PAIRED_SIDES = 6; // a table of two larger dice would not fit the screen

/** @param {Roll[]} rolls */
export const singleDice = (rolls) => rolls.flatMap((roll) => Array.from({ length: roll.dice }, () => roll));

/**
 * The one or two dice that the pad asks for now.
 * @type {(rolls: Roll[], entered: number[]) => Roll[]}
 */
export function diceAsked(rolls, entered) {
  const two = singleDice(rolls).slice(entered.length, entered.length + 2);
  return two.every(({ sides }) => sides <= MOST_PAIRED_SIDES) ? two : two.slice(0, 1);
}

/**
 * The dice so far: those entered before, those in the field, and those just tapped. Null, with a message, if they
 * cannot be the awaited ones.
 * @type {(rolls: Roll[], entered: number[], tapped: number[]) => number[] | null}
 */
export function gatherDice(rolls, entered, tapped) {
  const dice = singleDice(rolls);
  const text = /** @type {HTMLInputElement | null} */ (document.getElementById("typed"))?.value ?? "";
  const typed = (text.match(dice.some(({ sides }) => sides > 9) ? /\d+/g : /\d/g) ?? []).map(Number);
  const all = typed.length === dice.length && !tapped.length ? typed : [...entered, ...typed, ...tapped];
  const wrong = all.findIndex((value, place) => value < 1 || value > dice[place]?.sides);
  if (/[^\d\s,+]/.test(text)) toast("Type only the numbers that the dice show, in this order.");
  else if (all.length > dice.length) toast("Those are more dice than the game waits for.");
  else if (wrong >= 0) toast(`${dice[wrong].label}: a d${dice[wrong].sides} cannot show ${all[wrong]}.`);
  else return all;
  return null;
}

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
  const field = h("input", { ...attributes, "aria-label": "The dice", placeholder: "Type" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    pad.enter();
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
  const [next, after] = diceAsked(rolls, entered);
  const slots = dice.map(({ label, sides }, place) => {
    const turn = place - entered.length;
    const look = (turn === 0 && "now") || (turn === 1 && after && "next");
    return h("span", { class: look }, `${label}: `, h("b", {}, entered[place] ?? `d${sides}`));
  });
  const again = entered.length > 0 && h("button", { class: "why", onclick: pad.clear }, "Again");
  return [
    h("div", { class: "row slots" }, slots, again, typing(dice, pad)),
    after ? pairs(next, after, pad) : keys(next, pad),
  ];
}
