// The kit's pieces: their pictures and their names.

import { h } from "/dom.js";
import { get } from "/server.js";

export const rules = await get("/panic-lab/api/box");
export const { roll_choices: ROLL_CHOICES, tiles: TILES, amoebas: AMOEBAS } = rules;
const TRAITS = ["colour", "shape", "pattern"];

export const artAddress = (piece) => `/panic-lab/art/${piece}.png`;
export const art = (piece, alt = "", look = null) => h("img", { src: artAddress(piece), alt, class: look });
/** The amoeba on the player card of that number. */
export const mascot = (number, look = "mascot") => art(`bare-${AMOEBAS[(3 * number) % AMOEBAS.length]}`, "", look);
export const badge = (player) => mascot(player.cuff, "badge");

export function tileInWords(tile) {
  if (!tile) return "hidden";
  const [kind, detail] = tile.split(":");
  return { vent: "vent", lab: `${detail} lab`, mutate: `${detail} room` }[kind] ?? detail.replaceAll("-", " ");
}

/** The four dice, each with its meaning in words. */
export function dice(roll) {
  const die = (face, words) => h("li", {}, art(face), words);
  return h(
    "ul",
    { class: "dice", "aria-label": "The roll" },
    die(`lab:${roll.lab}:${roll.direction}`, `${roll.lab} lab, ${roll.direction.replace("counter", "counter\u00ad")}`),
    TRAITS.map((trait) => die(`${trait}:${roll[trait]}`, roll[trait])),
  );
}

export function goalChoice(chosen) {
  return h("select", { "aria-label": "Tokens to win" }, rules.goals.map((goal) => h("option", { value: goal, selected: goal === chosen }, `First to ${goal} tokens`)));
}
