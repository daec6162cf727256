// The scoreboard, and the strip of rounds under the picture.

import { byId, h, show } from "/dom.js";
import { post } from "/server.js";
import { art, badge, rules } from "./pieces.js";
import { openReplay } from "./replay.js";
import { seconds } from "./wording.js";

function tokens(count) {
  const slots = Array.from({ length: rules.tokens_to_win }, (_, slot) => (slot < count ? art("token") : h("i", {})));
  return [h("div", { class: "tokens" }, slots), h("b", { class: "count" }, count, h("span", { class: "unseen" }, " tokens"))];
}

function bests({ best_s, this_game_s }) {
  const time = (label, value) => h("p", {}, label, h("b", {}, value ? seconds(value) : "–"));
  return h("div", { class: "bests" }, time("Best this time", this_game_s), time("Best ever", best_s));
}

export function showScores({ players, roller, champion, mode, practice }, visible) {
  const counted = mode === "referee";
  const card = (player) => {
    const tag = champion ? player.name === champion && "★ Winner" : counted && player.name === roller && "⚄ Rolls";
    return h(
      "li",
      { class: `card ${tag ? "up" : ""}` },
      h("h2", {}, badge(player), h("span", {}, player.name)),
      counted && tokens(player.tokens),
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
  return h("button", { class: round.undecided && "undecided", ...attributes }, h("small", {}, round.number), h("span", {}, text));
}

export function showRounds({ id, rounds, undo }, visible) {
  byId("rounds").hidden = !visible || !rounds.length;
  show(byId("rounds"), [id, rounds, undo], () => [
    undo && h("button", { class: "quiet", onclick: () => post("api/undo") }, "↶ ", undo),
    [...rounds].reverse().map((round) => chip(id, round)),
  ]);
}
