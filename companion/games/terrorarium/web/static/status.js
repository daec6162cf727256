// How the game stands: the tally, the phase, the event and the keepers.

import { dialog, h } from "/dom.js";
import { art, stats } from "./box.js";
import { showRule } from "./story.js";

const PHASES = {
  return: "Return",
  roam: "Roam",
  event: "Event",
  escape: "Escape",
  trade: "Trade",
  move: "Move",
  act: "Act",
  eat: "Eat",
};

export function tally({ round, rounds, alive, eaten, to_save }) {
  return [
    round > 0 && h("p", {}, "Round ", h("b", {}, round), ` of ${rounds}`),
    h("p", {}, art("tourists:1"), h("b", {}, alive), ` alive, ${eaten} eaten. Save ${to_save}`),
  ];
}

export function phases(asked) {
  const phase = ([key, label]) => h("li", { "aria-current": asked.includes(key) && "step" }, label);
  const rule = h(
    "button",
    { class: "why", "aria-label": "The rule for this step", onclick: () => showRule(asked[0]) },
    "Rule",
  );
  return [h("ol", {}, Object.entries(PHASES).map(phase)), rule];
}

export function eventCard(event) {
  if (!event)
    return h(
      "p",
      {},
      "On a monster, the round badge is its strength and the square one its appetite.",
    );
  return [
    art(`event:${event.id}`),
    h("p", {}, h("b", {}, event.name), " ", h("i", {}, event.flavour), h("br"), event.text),
  ];
}

function heldCard({ id, name, flavour, text }) {
  const open = () =>
    dialog(name, h("div", { class: "cast" }, art(`equipment:${id}`)), h("p", {}, text), h("i", {}, flavour));
  return h("button", { class: "held", title: `${name}: ${text}`, onclick: open }, art(`equipment:${id}`), name);
}

export function keeperCard(keeper, rounds) {
  const { id, name, space, back_in, hand } = keeper;
  const recovering = back_in > rounds ? "is out to the end" : `is back in round ${back_in}`;
  const where = space ? `on ${space}` : back_in ? recovering : "";
  return h(
    "div",
    { class: "card keeper" },
    art(`avatar:${id}`),
    h("div", { class: "words" }, h("p", {}, h("b", {}, name), ` ${where}`), stats(keeper)),
    h("div", { class: "hand" }, hand.map(heldCard)),
  );
}
