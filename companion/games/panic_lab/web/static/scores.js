// The scoreboard, and the strip of rounds under the picture.

import { byId, h, show } from "/dom.js";
import { send } from "./commands.js";
import { changeTokens } from "./last-word.js";
import { art, badge } from "./pieces.js";
import { openReplay } from "./replay.js";
import { delay } from "./terms.js";
import { seconds } from "./wording.js";

function tokens(player) {
  const slots = Array.from({ length: player.goal }, (_, slot) => (slot < player.tokens ? art("token") : h("i", {})));
  const count = h("b", { class: "count" }, player.tokens, h("span", { class: "unseen" }, " tokens"));
  const change = h("button", { title: `Give ${player.name} a token, or take one`, onclick: () => changeTokens(player) }, count, h("small", { "aria-hidden": "true" }, "±"));
  return [h("div", { class: "tokens" }, slots), change];
}

function bests({ best_s, this_game_s }) {
  const time = (label, value) => h("p", {}, label, h("b", {}, value ? seconds(value) : "–"));
  return h("div", { class: "bests" }, time("Best this time", this_game_s), time("Best ever", best_s));
}

export function showScores({ players, roller, champion, mode, practice }, visible) {
  const counted = mode === "referee";
  const card = (player) => {
    const terms = !practice && [player.handicap_ms > 0 && `Handicap ${delay(player.handicap_ms)}`, player.never_pays && "Never pays"].filter(Boolean).join(" · ");
    const tag = champion ? player.name === champion && "★ Winner" : counted && player.name === roller && "⚄ Rolls";
    return h(
      "li",
      { class: `card ${tag ? "up" : ""}` },
      h("h2", { style: `--letters: ${player.name.length}` }, badge(player), h("span", {}, player.name)),
      counted && tokens(player),
      Boolean(terms) && h("p", { class: "handicap" }, terms),
      practice && bests(practice),
      tag && h("em", {}, tag),
    );
  };
  byId("scores").hidden = !visible;
  byId("scores").dataset.crowd = players.length > 4;
  show(byId("scores"), [players, roller, champion, mode, practice], () => players.map(card));
}

function chip(gameId, round) {
  const text = round.hidden ? "…" : round.void ? "void" : round.undecided ? "?" : (round.winner ?? "nobody");
  const attributes = { "aria-label": `Round ${round.number}: ${text}`, onclick: () => openReplay(gameId, round.number) };
  return h("button", { class: round.too_late ? "late" : round.undecided && "undecided", title: round.too_late && "The game was over by then", ...attributes }, h("small", {}, round.number), h("span", {}, text));
}

export function showRounds({ id, rounds, undo, redo }, visible) {
  byId("rounds").hidden = !visible || !(rounds.length || undo || redo);
  show(byId("rounds"), [id, rounds, undo, redo], () => [
    undo && h("button", { class: "quiet", onclick: () => send("undo") }, "↶ ", undo),
    redo && h("button", { class: "quiet", onclick: () => send("redo") }, "↷ ", redo),
    [...rounds].reverse().map((round) => chip(id, round)),
  ]);
}
