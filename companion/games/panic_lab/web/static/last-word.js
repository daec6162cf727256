// @ts-check
// Scoring by hand: a round that the camera missed, a token given or taken, and the scores of a quiet game.

import { dialog, h } from "/dom.js";
import { post } from "/server.js";
import { gameShown } from "./commands.js";
import { badge } from "./pieces.js";

/** @typedef {import("./commands.js").Player & {goal?: number}} Player */

/**
 * The game's version is the one at the opening: if the camera rules meanwhile, nothing is counted twice.
 * @param {string} title
 * @param {(answer: (command: string, body: object) => void) => unknown} build
 */
function ask(title, build) {
  const { version } = gameShown();
  const answer = (/** @type {string} */ command, /** @type {object} */ body) => {
    box.close();
    post(`api/${command}`, { version, ...body });
  };
  const box = dialog(title, h("div", { class: "stack by-hand" }, build(answer)));
}

function addRound() {
  const { players, hunt } = /** @type {{players: Player[], hunt?: {roll: object | null} | null}} */ (gameShown());
  const thisThrow = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", checked: hunt && !hunt.roll }));
  const boxes = players.map(
    ({ name }) => /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", value: name })),
  );
  ask("Who won the round?", (answer) => {
    /** @param {string | null} winner */
    const won = (winner) => () =>
      answer("round", {
        winner,
        this_throw: thisThrow.checked,
        payers: boxes.filter((box) => box.checked && box.value !== winner).map((box) => box.value),
      });
    const winners = players.map((player) =>
      h("button", { class: "go", onclick: won(player.name) }, badge(player), player.name),
    );
    const payers = boxes.map((box) => h("label", {}, box, box.value));
    return [
      hunt && h("label", {}, thisThrow, "This is the throw that lies on the table now"),
      h(
        "div",
        { class: "row", role: "group", "aria-label": "On a wrong tile" },
        h("b", {}, "On a wrong tile, if anyone:"),
        payers,
      ),
      h("div", { class: "row" }, winners, h("button", { onclick: won(null) }, "Nobody")),
    ];
  });
}

export const addRoundButton = () => h("button", { onclick: addRound }, "Add a round");

/** @param {Player} player */
export function changeTokens({ name, tokens }) {
  ask(`${name} has ${tokens}`, (answer) => {
    /** @param {number} change */
    const by = (change) => () => answer("tokens", { changes: { [name]: change } });
    return h(
      "div",
      { class: "row" },
      h("button", { class: "go big", disabled: Boolean(gameShown().champion), onclick: by(1) }, "Give a token"),
      h("button", { class: "big", disabled: tokens === 0, onclick: by(-1) }, "Take a token"),
    );
  });
}

export function enterScores() {
  const players = /** @type {Player[]} */ (gameShown().players);
  const fields = new Map(
    players.map(({ name, tokens, goal }) => {
      const field = h("input", { type: "number", min: 0, max: goal, value: tokens, required: true });
      return [name, /** @type {HTMLInputElement} */ (field)];
    }),
  );
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const now = gameShown();
    const changes = now.players.map(({ name, tokens }) => [name, (fields.get(name)?.valueAsNumber ?? tokens) - tokens]);
    if (await post("api/tokens", { version: now.version, changes: Object.fromEntries(changes) })) box.close();
  }
  const lines = [...fields].map(([name, field]) => h("label", { class: "spread" }, name, field));
  const form = h("form", { class: "stack", onsubmit }, lines, h("button", { class: "go" }, "Go on from these"));
  const box = dialog("How many tokens has each of you?", form);
}
