// @ts-check
// The photo finish, over the live picture. The next throw puts it away.

import { h } from "/dom.js";
import { roundAddress } from "./replay.js";

export const finish = h("figure", { id: "finish", class: "card", hidden: true });
let shownRound = "";

function close() {
  shownRound = "";
  finish.hidden = true;
  const video = finish.querySelector("video");
  video?.removeAttribute("src");
  video?.load(); // frees its decoder at once
  finish.replaceChildren();
}

/**
 * @param {number} game
 * @param {number} round
 */
export function playFinish(game, round) {
  close();
  shownRound = roundAddress(game, round);
  const src = `${shownRound}/finish.mp4`;
  const video = /** @type {HTMLVideoElement} */ (h("video", { src, "aria-label": "The photo finish" }));
  Object.assign(video, { muted: true, autoplay: true, loop: true, playsInline: true });
  video.onerror = () => video.replaceWith(h("p", {}, "That round's clip was not kept."));
  const save = h("a", { class: "button", href: src, download: true }, "Save the clip");
  finish.append(
    video,
    h("div", { class: "stack" }, h("h2", {}, "Photo finish"), save, h("button", { onclick: close }, "Close")),
  );
  finish.hidden = false;
}

/** @param {import("./commands.js").Game} game */
export function keepFinishInStep({ id, shown }) {
  if (shownRound && !(shown && shownRound === roundAddress(id, shown.number))) close();
}
