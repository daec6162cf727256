// The chase, one tile at a time, for a learner.

import { dialog, h, svg } from "/dom.js";
import { chaseMarks, drawnRing, layer, ringView } from "./marks.js";
import { art, dice, tileInWords } from "./pieces.js";

function caption({ move, wanted }, tile, roll) {
  const [here, amoeba] = [tileInWords(tile), tileInWords(wanted)];
  const passing = tile?.startsWith("amoeba") ? `This one is ${here}. Not ours, so go on.` : "Nothing happens here. Go on.";
  return {
    start: `Start at the ${here}, and go ${roll.direction}. Look for ${amoeba}.`,
    pass: passing,
    "enter-vent": "A vent! Skip every tile up to the next vent.",
    "in-vent": "Still in the vent. This tile does not count.",
    "leave-vent": "Out again! Go on from the next tile.",
    mutate: `The ${here} changes it. Now look for ${amoeba}.`,
    find: `Here it is: ${amoeba}!`,
    vanish: "A fourth room is too much: it vanishes. This room is the answer.",
  }[move];
}

export function openWalk(round) {
  const { path } = round.chase;
  const chase = chaseMarks(round);
  const marks = layer(round, drawnRing(round), chase.element);
  marks.setAttribute("viewBox", ringView(round));
  const words = h("div", { class: "caption", "aria-live": "polite" });
  const next = h("button", { class: "go big", autofocus: true, onclick: () => goTo(step + 1) }, "Next tile");
  let step = 0;

  function goTo(wanted) {
    if (wanted === path.length) return box.close();
    step = Math.max(0, wanted);
    const { tile } = round.ring[path[step].index];
    chase.goTo(step);
    words.replaceChildren(tile ? art(tile) : "", h("h3", {}, caption(path[step], tile, round.roll)));
    next.textContent = step === path.length - 1 ? "Got it" : "Next tile";
  }

  const picture = h("div", { class: "picture", style: "--shape: 1" }, svg("svg", { class: "overlay" }, marks));
  const buttons = h("div", { class: "row" }, h("button", { onclick: () => goTo(step - 1) }, "Back"), next);
  const box = dialog("Follow the amoeba", h("div", { class: "halves" }, picture, h("div", { class: "stack" }, dice(round.roll), words, buttons)));
  box.classList.add("wide");
  goTo(0);
}
