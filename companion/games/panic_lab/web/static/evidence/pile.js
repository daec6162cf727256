// @ts-check
// The pile of a close round: each hand just before its touch, and just after.

import { h } from "/dom.js";
import { camerasView, reason } from "../wording.js";
import { closeUp, nameTag, still } from "./close-up.js";

/**
 * @param {string} address of the round
 * @param {import("./exhibits.js").Round} round
 * @param {import("./close-up.js").Shot} pile
 * @param {(winner: string) => void} decide
 */
export function pileView(address, round, pile, decide) {
  /** @type {[number, HTMLElement][]} */
  const stills = [];
  const viewer = closeUp(address, pile, round.players, (shown) => {
    for (const [frame, button] of stills) button.classList.toggle("shown", frame === shown);
  });
  /**
   * @param {number} frame
   * @param {string} words
   * @param {string} player
   */
  function thumbnail(frame, words, player) {
    const attributes = { class: "still", "aria-label": `${player}: ${words}`, onclick: () => viewer.goTo(frame) };
    const button = h("button", attributes, still(address, pile, frame), h("small", {}, words));
    stills.push([frame, button]);
    return button;
  }
  const rows = pile.touches.map((touch) =>
    h(
      "li",
      {},
      nameTag(touch, round.players),
      thumbnail(touch.before, "not yet", touch.player),
      thumbnail(touch.after, "down", touch.player),
    ),
  );
  viewer.goTo(pile.touches[0].after);
  const taps = (round.undecided ? round.tied : []).map((name) =>
    h("button", { class: "go", onclick: () => decide(name) }, `${name} was first`),
  );
  return [
    viewer.element,
    h(
      "div",
      { class: "stack" },
      h("h3", {}, round.overruled || round.void ? reason(round) : round.decided_by),
      round.overruled && h("p", { class: "hint" }, camerasView(round)),
      taps.length > 0 && h("div", { class: "row" }, taps),
      h("ol", { class: "touches" }, rows),
    ),
  ];
}
