// @ts-check
// Handicaps that would give everybody an even chance. The players accept them, or change them first.

import { dialog, h } from "/dom.js";
import { get, post } from "/server.js";
import { handicapField } from "./terms.js";
import { listed } from "./wording.js";

/** @typedef {{name: string, handicap_ms: number, chance: number, usual_s: number, guess: boolean}} Proposal */

const UNEVEN_BELOW = 0.6; // of an even share

/** @param {Proposal[]} proposals */
function remarks(proposals) {
  const guessed = proposals.filter(({ guess }) => guess).map(({ name }) => name);
  const behind = proposals.filter(({ chance }) => chance * proposals.length < UNEVEN_BELOW).map(({ name }) => name);
  return [
    guessed.length > 0 &&
      `This is a first guess: I have seen few times for ${listed(guessed)}. Ask again after a game.`,
    behind.length > 0 && `No handicap is enough for ${listed(behind)}. Try a lower target, or “Never pays”.`,
  ].map((text) => text && h("p", {}, h("b", {}, text)));
}

async function open() {
  /** @type {Proposal[] | null} */
  const proposals = await get("api/handicaps");
  if (!proposals) return;
  const lines = proposals.map((each) => ({ ...each, ...handicapField(each.handicap_ms, `${each.name}'s handicap`) }));
  const rows = lines.map(({ name, usual_s, chance, field }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, `${usual_s.toFixed(1)} s`),
      h("td", {}, field, " s"),
      h("td", { class: "chance" }, `${Math.round(100 * chance)}%`),
    ),
  );
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const handicaps_ms = Object.fromEntries(lines.map(({ name, ms }) => [name, ms()]));
    if (await post("api/handicaps", { handicaps_ms })) box.close();
  }
  // The chances hold only for what was proposed.
  const oninput = () =>
    box.toggleAttribute(
      "data-changed",
      lines.some(({ ms, handicap_ms }) => ms() !== handicap_ms),
    );
  const head = ["Player", "Usual time", "Handicap", "Chance"].map((text) => h("th", { scope: "col" }, text));
  const box = dialog(
    "An even game",
    h(
      "form",
      { class: "stack", onsubmit, oninput },
      h("table", { class: "figures" }, h("tr", {}, head), rows),
      remarks(proposals),
      h("p", { class: "hint" }, "From your last rounds, counting wrong tiles and targets. Change any that you like."),
      h("button", { class: "go" }, "Use these handicaps"),
    ),
  );
}

export const proposalButton = () => h("button", { class: "quiet", onclick: open }, "Propose handicaps");
