// @ts-check
// What is shown to whoever doubts a round, with a button for each: the pile, each payer, and the photo finish.

import { h } from "/dom.js";
import { post } from "/server.js";
import { fineView } from "./fine.js";
import { pileView } from "./pile.js";

/**
 * @typedef {object} Round
 * @property {import("../commands.js").Player[]} players
 * @property {{tile: string | null}[]} ring
 * @property {{lab: string, direction: string}} roll
 * @property {{index: number}} chase
 * @property {string[]} tied
 * @property {string[]} payers
 * @property {boolean} undecided
 * @property {boolean} overruled
 * @property {boolean} void
 * @property {string} decided_by
 * @property {import("./close-up.js").Shot | null} pile
 * @property {import("./fine.js").Fine[]} fines
 * @property {boolean} finish
 */

export const PILE = "The pile";
export const FINISH = "Slow motion";
/** @param {string} player */
export const fineOf = (player) => `Why ${player} pays`;

/** @param {string} address of the round */
function finishView(address) {
  const src = `${address}/finish.mp4?at=${Date.now()}`; // it changes with the players' word
  const video = /** @type {HTMLVideoElement} */ (h("video", { src, "aria-label": "The photo finish", hidden: true }));
  const waiting = h("p", { class: "making", role: "status" }, "Making the photo finish…", h("progress", {}));
  const save = h("a", { class: "button", href: src, download: true, hidden: true }, "Save the clip");
  Object.assign(video, { muted: true, loop: true, playsInline: true, preload: "auto" });
  video.onloadedmetadata = () => {
    [video.hidden, save.hidden, waiting.hidden] = [false, false, true];
    video.play().catch(() => video.toggleAttribute("controls", true));
  };
  video.onerror = () => waiting.replaceChildren("That round's clip was not kept.");
  return h("div", { class: "slowly" }, waiting, video, save);
}

/**
 * Null if the round has nothing to show.
 * @param {string} address of the round
 * @param {Round} round
 * @param {string[]} wanted the first of these that the round has is shown first
 * @param {() => void} onDecided
 */
export function exhibits(address, round, wanted, onDecided = () => {}) {
  /** @param {string} winner */
  async function decide(winner) {
    const payers = round.payers.filter((name) => name !== winner);
    if (await post(`${address}/overrule`, { winner, payers })) onDecided();
  }
  /** @type {Map<string, () => unknown>} */
  const views = new Map();
  const { pile } = round;
  if (pile) views.set(PILE, () => pileView(address, round, pile, decide));
  for (const fine of round.fines) views.set(fineOf(fine.player), () => fineView(address, round, fine));
  if (round.finish) views.set(FINISH, () => finishView(address));
  if (!views.size) return null;

  const stage = h("div", {});
  const tabs = [...views.keys()].map((name) => h("button", { onclick: () => choose(name) }, name));
  let chosen = "";

  function release() {
    const video = stage.querySelector("video");
    video?.removeAttribute("src");
    video?.load(); // frees its decoder at once
  }

  /** @param {string} name */
  function choose(name) {
    release();
    chosen = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.textContent === name));
    stage.replaceChildren(h("div", { class: "exhibit" }, views.get(name)?.()));
  }
  choose([...wanted, ...views.keys()].find((name) => views.has(name)) ?? "");
  return { tabs, stage, release, chosen: () => chosen };
}
