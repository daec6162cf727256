// @ts-check
// The score alone, for a television or a second window.

import { h, show } from "/dom.js";
import { follow } from "/server.js";
import { badge } from "./pieces.js";
import { delay } from "./terms.js";
import { headline, seconds } from "./wording.js";

const ONE_COLUMN_UP_TO = 4; // players

const news = /** @type {HTMLElement} */ (document.getElementById("news"));
const board = /** @type {HTMLElement} */ (document.getElementById("board"));

/** @param {any} game */
function latest({ started, champion, hunt, shown, roller, mode }) {
  if (!started) return "Who is playing?";
  if (champion) return `${champion} wins the game!`;
  if (hunt) return "Find it!";
  if (shown) return headline(shown) + (shown.margin_ms === null ? "" : ` By ${shown.margin_ms} ms.`);
  return mode === "quiet" ? "Play on." : `${roller}, roll the dice!`;
}

/**
 * @param {any} game
 * @param {import("./commands.js").Player} player
 */
function line(game, player) {
  const best = game.practice?.best_s;
  const figure = game.mode === "referee" ? [player.tokens, h("small", {}, `/${player.goal}`)] : best && seconds(best);
  const handicap = !game.practice && player.handicap_ms > 0 && h("small", {}, ` ${delay(player.handicap_ms)}`);
  const up = game.started && player.name === (game.champion ?? game.roller);
  const name = h("span", { style: `--letters: ${player.name.length + (handicap ? 5 : 0)}` }, player.name, handicap);
  return h("li", { class: up ? "card up" : "card" }, badge(player), name, h("b", {}, figure));
}

follow((/** @type {any} */ { game }) => {
  const { players, roller, champion, started, mode, practice } = game;
  const columns = players.length > ONE_COLUMN_UP_TO ? 2 : 1;
  board.style.setProperty("--columns", String(columns));
  board.style.setProperty("--rows", String(Math.max(2, Math.ceil(players.length / columns))));
  show(news, latest(game), (/** @type {string} */ text) => text);
  show(board, [players, roller, champion, started, mode, practice], () =>
    players.map((/** @type {import("./commands.js").Player} */ player) => line(game, player)),
  );
});
