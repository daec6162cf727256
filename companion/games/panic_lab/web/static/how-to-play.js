// @ts-check
// The rules in short, with a chase to step through.

import { dialog, h } from "/dom.js";
import { gameShown } from "./commands.js";
import { art, dice, rules } from "./pieces.js";
import { openWalk } from "./walk.js";

/**
 * @param {string} piece
 * @param {string} title
 * @param {string} words
 */
const rule = (piece, title, words) => h("li", {}, art(piece), h("p", {}, h("b", {}, `${title} `), words));

function open() {
  const { example, stays_s: stays } = rules;
  const steps = [
    rule(
      "amoeba:red-tentacled-striped",
      "Roll.",
      "Lay the tiles in a ring, and throw the four dice inside it. Three dice describe the amoeba that escaped.",
    ),
    rule(
      "lab:yellow",
      "Follow it with your eyes.",
      "The fourth die says which lab it left, and which way it went round the ring.",
    ),
    rule(
      "mutate:colour",
      "A room changes it:",
      "its colour, shape or pattern. Look for the changed one from there. In a fourth room it vanishes, and that room is the answer.",
    ),
    rule("vent", "A vent hides it.", "Skip every tile up to the next vent."),
    rule(
      "token",
      "Slap it first",
      `to win a token. A wrong tile costs one. Only your first tile counts, and ${gameShown().tokens_to_win} tokens win the game.`,
    ),
  ];
  const worked = example.chase.words.map((/** @type {string} */ sentence) => h("li", {}, sentence));
  const box = dialog(
    "How to play",
    h(
      "div",
      { class: "how" },
      h("ul", { class: "rules" }, steps),
      h(
        "div",
        { class: "stack" },
        h("h3", {}, "A worked chase"),
        dice(example.roll),
        h("ol", {}, worked),
        h("button", { class: "go", onclick: () => openWalk(example) }, "Follow it tile by tile"),
        h(
          "p",
          { class: "hint" },
          `Keep your hand down until the verdict. A touch of ${stays.claim} s is your one claim, right or wrong. A finger that goes on to the next tile within ${stays.tracing} s claims nothing.`,
        ),
      ),
    ),
  );
  box.classList.add("wide");
}

export const howToPlayButton = () => h("button", { class: "quiet", onclick: open }, "How to play");
