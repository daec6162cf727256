// @ts-check
// The one list of what to move on the table. A line stops being bold once it is ticked, or the camera sees it done.

import { h } from "/dom.js";
import { art } from "./box.js";

/**
 * @param {{chores: {picture: string, text: string}[], preparation: string[], undone: boolean}} game
 * @param {boolean} done the table is seen to match the game
 */
export function choreList({ chores, preparation, undone }, done) {
  /** @type {(text: string, picture: string, look?: string) => HTMLElement} */
  const line = (text, picture, look) =>
    h("label", { class: look }, h("input", { type: "checkbox", checked: done }), picture ? art(picture) : null, text);
  return [
    h("h3", {}, undone ? "Put back" : "On the table"),
    preparation.map((text) => line(text, "", "wide")),
    chores.map(({ text, picture }) => line(text, picture)),
  ];
}
