// What every part of the page needs: the board's shape, the rules and the art.

import { h } from "/dom.js";
import { get } from "/server.js";

export const box = await get("api/box");

export const artUrl = (piece) => `art/${encodeURIComponent(piece)}.png`;

export function art(piece) {
  return piece ? h("img", { class: "art", src: artUrl(piece), alt: "" }) : h("span", { class: "art" });
}

export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function stats({ speed, strength, charisma }) {
  const stat = ([label, value]) => h("span", {}, `${label} `, h("b", {}, value));
  return h("span", { class: "stats" }, Object.entries({ speed, strength, charisma }).map(stat));
}
