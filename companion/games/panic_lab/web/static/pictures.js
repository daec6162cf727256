// @ts-check
// The players' say over the video of their room.

import { askFirst, dialog, h, show } from "/dom.js";
import { get, post } from "/server.js";

/**
 * @typedef {{keeping: boolean, forbidden: boolean, at_limit: boolean}} Pictures
 * @typedef {{kind: string, games: number[], bytes: number}} Offer
 */

/** @type {Record<string, string>} */
const CLEARED = { older: "the older half of the games", past: "every game but this one", all: "every game" };

/** @param {number} bytes */
const size = (bytes) => (bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

async function openPictures() {
  const body = h("div", { class: "stack" });
  /**
   * @param {string} url
   * @param {object} wish
   */
  async function send(url, wish) {
    await post(url, wish);
    await refresh();
  }

  /** @param {Offer} offer */
  function clearButton({ kind, games, bytes }) {
    const question = `Delete ${size(bytes)} of clips? The scores and the pinned clips stay.`;
    const onclick = () => askFirst(question, "Delete those clips", () => send("api/pictures/clear", { games }));
    return h("button", { onclick }, `Clear the clips of ${CLEARED[kind]} (${size(bytes)})`);
  }

  async function refresh() {
    const now = await get("api/pictures");
    if (!now) return;
    const onchange = () => send("api/pictures", { keep: !now.keeping });
    const more = () => send("api/pictures", { keep: true, budget_bytes: now.budget_bytes + now.more_bytes });
    const hint = now.keeping
      ? "Each round's clip shows whoever was in view. It stays on this computer."
      : "Nothing of the room is written to the disk. The last few rounds can be shown until the companion stops.";
    show(body, now, () => [
      h(
        "label",
        {},
        h("input", { type: "checkbox", checked: now.keeping, disabled: now.forbidden, onchange }),
        h("b", {}, "Store a clip of each round"),
      ),
      h("p", { class: "hint" }, hint, now.forbidden && " It was started with --keep-no-pictures."),
      h("p", {}, `Stored clips take ${size(now.bytes)} of ${size(now.budget_bytes)}. Pinned: ${now.pinned}.`),
      now.offers.map(clearButton),
      now.at_limit && h("button", { class: "go", onclick: more }, `Allow another ${size(now.more_bytes)}`),
    ]);
  }
  dialog("Your video", body);
  await refresh();
}

export const picturesButton = h("button", { class: "quiet", onclick: openPictures }, "Clips");

export const limitNotice = h(
  "section",
  { class: "card row spread asking", hidden: true },
  h("p", {}, h("b", {}, "The room for clips is full. "), "Play goes on, but new clips are not stored."),
  h("button", { onclick: openPictures }, "Choose what to clear"),
);

/** @param {Pictures} pictures */
export function showPictures({ keeping, at_limit }) {
  picturesButton.textContent = keeping ? "Clips" : "Clips: off";
  limitNotice.hidden = !at_limit;
}
