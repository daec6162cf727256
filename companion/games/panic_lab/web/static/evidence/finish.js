// @ts-check
// The evidence of the round on the screen, in the live picture's place. The next throw puts it away.

import { h } from "/dom.js";
import { get } from "/server.js";
import { roundAddress } from "../replay.js";
import { exhibits } from "./exhibits.js";

export const finish = h("section", { id: "finish", class: "card stack", "aria-label": "The evidence", hidden: true });
/** @type {ReturnType<typeof exhibits>} */
let shown = null;
let address = "";
let standing = "";
let asked = 0;

function close() {
  asked++;
  shown?.release();
  [shown, address, finish.hidden] = [null, "", true];
  finish.replaceChildren();
}

/**
 * @param {string[]} wanted
 * @param {boolean} unasked nothing opens by itself unless the round has what is wanted
 */
async function load(wanted, unasked) {
  const mine = ++asked;
  const round = await get(address);
  if (mine !== asked) return;
  const next = round && exhibits(address, round, wanted);
  if (unasked && !(next && wanted.includes(next.chosen()))) {
    next?.release();
    return close();
  }
  shown?.release();
  shown = next;
  const closer = h("button", { class: "quiet", onclick: close }, "Close");
  finish.replaceChildren(
    h("div", { class: "row" }, next?.tabs, closer),
    next?.stage ?? h("p", {}, "That round's clip was not kept."),
  );
  const opening = finish.hidden;
  finish.hidden = false;
  if (opening) finish.scrollIntoView({ block: "nearest" }); // on a phone it lies below the scores
}

/**
 * @param {number} game
 * @param {number} round
 * @param {string[]} wanted the exhibits to show first, by name
 */
export function openEvidence(game, round, wanted, unasked = false) {
  address = roundAddress(game, round);
  load(wanted, unasked);
}

/**
 * It goes when its round does or the seats are needed, and follows the players' word.
 * @param {import("../commands.js").Game} game
 * @param {boolean} editing
 */
export function keepFinishInStep({ id, shown: round }, editing) {
  const before = standing;
  standing = JSON.stringify(round);
  if (!address) return;
  if (editing || !round || address !== roundAddress(id, round.number)) close();
  else if (standing !== before && shown) load([shown.chosen()], true);
}
