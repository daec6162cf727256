// @ts-check
// A tile close up, one frame at a time. Names sit on the rim, where each arm comes in, so that they hide no finger.

import { h } from "/dom.js";
import { badge } from "../pieces.js";

/**
 * @typedef {{player: string, mark: string, rim: [number, number], before: number, after: number}} Touch
 * @typedef {{index: number, times: number[], touches: Touch[]}} Shot
 * @typedef {import("../commands.js").Player} Player
 */

/** @type {Record<string, string>} */
const SIGNS = { wins: "★", right: "✓", wrong: "✗", unsure: "?" };
const SLOWED = 5;
const TOUCH_HELD_MS = 900;
const LONGEST_STEP_MS = 500;

/**
 * @param {string} address of the round
 * @param {Shot} shot
 * @param {number} frame
 */
export function still(address, { index, times }, frame, alt = "") {
  // A correction can change which frames a shot has, and the browser must not show the old ones.
  return h("img", { src: `${address}/tiles/${index}/${frame}.jpg?of=${times[0]}-${times.length}`, alt });
}

/**
 * @param {Touch} touch
 * @param {Player[]} players
 */
export function nameTag({ player, mark }, players) {
  const seated = players.find(({ name }) => name === player);
  return h("b", { class: `tag ${mark}` }, seated && badge(seated), h("span", {}, player), h("i", {}, SIGNS[mark]));
}

/**
 * @param {string} address of the round
 * @param {Shot} shot
 * @param {Player[]} players
 * @param {(frame: number) => void} onFrame
 */
export function closeUp(address, shot, players, onFrame = () => {}) {
  const { times, touches } = shot;
  const frames = times.map((_, frame) => still(address, shot, frame, "The tile, close up"));
  const tags = touches.map((touch) => {
    const [x, y] = touch.rim.map((share) => Math.round(100 * share));
    const tag = nameTag(touch, players);
    tag.style.cssText = `left: ${x}%; top: ${y}%; translate: -${x}% -${y}%`;
    return tag;
  });
  const film = h("div", { class: "film" });
  const rim = h("div", { class: "rim" }, tags);
  const clock = h("output", { "aria-live": "off" });
  const play = h("button", { onclick: () => (timer ? goTo(shown) : run()) }, "Play");
  const names = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", checked: true }));
  names.onchange = () => {
    rim.hidden = !names.checked;
  };
  let shown = 0;
  let timer = 0;

  /** @param {number} frame */
  function goTo(frame) {
    clearTimeout(timer);
    timer = 0;
    play.textContent = "Play";
    shown = Math.min(Math.max(frame, 0), frames.length - 1);
    film.replaceChildren(frames[shown]);
    clock.textContent = `${times[shown].toFixed(3)} s`;
    for (const [place, tag] of tags.entries()) tag.classList.toggle("coming", shown < touches[place].after);
    onFrame(shown);
  }

  /** Slowly from there to the end, with a pause at each touch. */
  function run(frame = shown === frames.length - 1 ? 0 : shown) {
    goTo(frame);
    if (frame === frames.length - 1) return;
    const slowedMs = Math.min(1000 * SLOWED * (times[frame + 1] - times[frame]), LONGEST_STEP_MS);
    const touching = touches.some(({ after }) => after === frame);
    play.textContent = "Pause";
    timer = setTimeout(() => element.isConnected && run(frame + 1), touching ? TOUCH_HELD_MS : slowedMs);
  }

  const element = h(
    "div",
    { class: "close-up" },
    h("div", { class: "window" }, film, rim),
    h(
      "div",
      { class: "row" },
      h("button", { "aria-label": "One frame back", "data-repeats": true, onclick: () => goTo(shown - 1) }, "‹"),
      play,
      h("button", { "aria-label": "One frame on", "data-repeats": true, onclick: () => goTo(shown + 1) }, "›"),
      clock,
      h("label", {}, names, "Names"),
    ),
  );
  return { element, goTo, run };
}
