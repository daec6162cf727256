// @ts-check
// The terms on which one player plays: a handicap, a target, and whether they pay.

import { h } from "/dom.js";
import { rules } from "./pieces.js";

/** @typedef {{handicap_ms: number, target: number | null, never_pays: boolean}} Terms */

/** @param {number} ms */
export const delay = (ms) => `+${ms / 1000}\u00a0s`;

/** @param {Terms} terms */
export const termsInWords = ({ handicap_ms, target, never_pays }) =>
  [handicap_ms > 0 && delay(handicap_ms), target && `needs ${target}`, never_pays && "never pays"]
    .filter(Boolean)
    .join(", ");

/**
 * It is a text field, since one for numbers takes either "1.5" or "1,5", by the browser's language.
 * @param {number} ms
 * @param {string} label
 */
export function handicapField(ms, label) {
  const most = rules.max_handicap_ms / 1000;
  const attributes = { class: "seconds", inputmode: "decimal", value: ms / 1000, "aria-label": label };
  const field = /** @type {HTMLInputElement} */ (h("input", attributes));
  const seconds = () => Number(field.value.replace(",", ".").replace(/s\s*$/, ""));
  field.oninput = () =>
    field.setCustomValidity(seconds() >= 0 && seconds() <= most ? "" : `Type the seconds, from 0 to ${most}.`);
  return { field, ms: () => Math.round(1000 * seconds()) };
}

/**
 * @param {Terms} terms
 * @param {number} usualGoal
 */
export function termsFields({ handicap_ms, target, never_pays }, usualGoal) {
  const handicap = handicapField(handicap_ms, "Handicap in seconds");
  const options = rules.targets.map((/** @type {number} */ count) =>
    h("option", { value: count, selected: count === target }, count === 1 ? "1 token" : `${count} tokens`),
  );
  const goal = /** @type {HTMLSelectElement} */ (
    h("select", {}, h("option", { value: "" }, `${usualGoal} tokens, like everybody`), options)
  );
  const excused = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", checked: never_pays }));
  return {
    fields: [
      h("label", {}, "Handicap", handicap.field, "seconds"),
      h("p", { class: "hint" }, "This hand counts as landing that much later. Give one to the quicker players."),
      h("label", {}, "Wins with", goal),
      h("label", {}, excused, "Never pays for a wrong tile"),
    ],
    values: () => ({ handicap_ms: handicap.ms(), target: Number(goal.value) || null, never_pays: excused.checked }),
  };
}
