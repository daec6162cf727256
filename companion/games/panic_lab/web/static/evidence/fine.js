// @ts-check
// Why a player pays, in pictures: their hand as it lands, their tile beside the right one, and where they went astray.

import { h, svg } from "/dom.js";
import { answerMark, drawnRing, layer, ringView, slipMarks } from "../marks.js";
import { art, tileInWords } from "../pieces.js";
import { closeUp } from "./close-up.js";

/**
 * @typedef {{kind: string, index: number, astray: number[]}} Slip
 * @typedef {{player: string, index: number | null, shot: import("./close-up.js").Shot | null, slip: Slip | null}} Fine
 * @typedef {import("./exhibits.js").Round} Round
 */

/** @type {Record<string, string>} */
const SLIPS = {
  twin: "That is its twin. The chase ends on the other one.",
  vent: "You get there if you miss this vent.",
  room: "You get there if you miss this room.",
  "wrong-way": "You get there if you go the wrong way round.",
};

/**
 * @param {string | null} tile
 * @param {string} look
 * @param {string} words
 */
const tileCard = (tile, look, words) =>
  h("figure", { class: `tile ${look}` }, tile && art(tile, tileInWords(tile)), h("figcaption", {}, words));

/**
 * @param {Round} round
 * @param {Slip} slip
 */
function slipCard({ ring, roll }, { kind, index }) {
  const piece = kind === "wrong-way" ? `lab:${roll.lab}:${roll.direction}` : ring[index].tile;
  return h("p", { class: "slip" }, art(piece), kind === "twin" && art(piece), h("b", {}, SLIPS[kind]));
}

/**
 * @param {string} address of the round
 * @param {Round} round
 * @param {Fine} fine
 */
export function fineView(address, round, { player, index, shot, slip }) {
  const viewer = shot && closeUp(address, shot, round.players);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) viewer?.goTo(shot?.touches[0].after ?? 0);
  else viewer?.run(0);
  const marks = layer(round, drawnRing(round), slipMarks(round, index, slip), answerMark(round));
  marks.setAttribute("viewBox", ringView(round));
  const tiles = h(
    "div",
    { class: "pair" },
    index !== null && tileCard(round.ring[index].tile, "wrong", `✗ ${player}`),
    tileCard(round.ring[round.chase.index].tile, "wins", "✓ Right"),
  );
  return [
    viewer?.element,
    h(
      "div",
      { class: "stack" },
      index === null && h("p", {}, `The players decided that ${player} pays. I saw no such hand on a wrong tile.`),
      h("div", { class: "astray" }, tiles, svg("svg", { role: "img", "aria-label": "The chase" }, marks)),
      slip && slipCard(round, slip),
    ),
  ];
}
