// @ts-check
// Trading and playing a card, as a few short questions: who, then what, then to whom.

import { dialog, h } from "/dom.js";

/**
 * @typedef {{question: string, label: string, picture?: string, detail?: string}} Answer
 * @typedef {{way: Answer[]}} Trade
 * @typedef {object} Buttons
 * @property {(answer: Answer) => unknown} face
 * @property {(trade: Trade) => HTMLElement} playing the button that says the whole trade, and makes it
 */

/** @type {(trades: Trade[], depth: number) => Trade[][]} */
function byAnswer(trades, depth) {
  const labels = new Set(trades.map(({ way }) => way[depth].label));
  return [...labels].map((label) => trades.filter(({ way }) => way[depth].label === label));
}

/** @type {(trades: Trade[], buttons: Buttons) => HTMLDialogElement} */
export function openTrades(trades, { face, playing }) {
  const panel = h("div", { class: "stack" });

  /** @type {(left: Trade[], depth: number, back?: () => void) => void} */
  function ask(left, depth, back) {
    const groups = byAnswer(left, depth);
    if (depth > 1 && groups.length === 1 && left.length > 1) return ask(left, depth + 1, back);
    /** @param {Trade[]} group */
    const button = (group) => {
      if (depth > 0 && group.length === 1) return playing(group[0]);
      const onclick = () => ask(group, depth + 1, () => ask(left, depth, back));
      return h("button", { class: "offer", onclick }, face(group[0].way[depth]));
    };
    panel.replaceChildren(h("h3", {}, left[0].way[depth].question), h("div", { class: "offers" }, groups.map(button)));
    if (back) panel.append(h("p", {}, h("button", { class: "quiet", onclick: back }, "Back")));
    panel.querySelector("button").focus();
  }

  const box = dialog("Before anyone moves", panel);
  box.id = "trades";
  ask(trades, 0);
  return box;
}
