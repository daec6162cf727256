// The referee's panel: whose roll it is, the hunt, the verdict and the win.

import { byId, h, show } from "/dom.js";
import { post } from "/server.js";
import { send } from "./commands.js";
import { FINISH, fineOf, PILE } from "./evidence/exhibits.js";
import { openEvidence } from "./evidence/finish.js";
import { addRoundButton } from "./last-word.js";
import { dice, mascot } from "./pieces.js";
import { openReplay, roundAddress } from "./replay.js";
import { announce } from "./sound.js";
import { openWalk } from "./walk.js";
import { camerasView, headline, penalties, reason, seconds } from "./wording.js";

const title = (text) => h("h2", { class: text.length > 28 ? "shout long" : "shout" }, text);
const cuffOf = (game, name) => game.players.find((player) => player.name === name)?.cuff ?? 1;
let walkWanted = null; // the number that the throw's round will have

function giveUp(game) {
  const label = { referee: "Show us", quiet: "Dispute this throw", practice: "Show me" }[game.mode];
  const onclick = async () => {
    walkWanted = game.mode === "practice" ? (game.rounds.at(-1)?.number ?? 0) + 1 : null;
    if (!(await send("show-us"))) walkWanted = null;
  };
  return h("button", { onclick }, label);
}

/** It names its round, so that it cannot spoil a throw that has just been made. */
function dispute({ id, rounds, hunt }) {
  const round = rounds.at(-1);
  const onclick = () => (!round ? send("show-us") : hunt || !round.hidden ? openReplay(id, round.number) : post(`${roundAddress(id, round.number)}/open`));
  return (round || !hunt) && h("button", { class: "danger big", onclick }, hunt ? "Dispute the last round" : "Dispute");
}

const byHand = (game) => game.mode === "referee" && addRoundButton();

function lastRound(game) {
  const round = game.rounds.at(-1);
  if (!round || round.hidden) return null;
  const decide = round.undecided && h("button", { class: "quiet", onclick: () => openReplay(game.id, round.number) }, "Decide it");
  return [h("p", { class: "last" }, [`Last round: ${headline(round)}`, ...penalties(round)].join(" · "), " ", decide), payerQuestions(game, round)];
}

function waiting(game) {
  const first = !game.rounds.length && game.mode !== "practice";
  const quiet = game.mode === "quiet";
  return [
    mascot(cuffOf(game, game.roller)),
    first && h("p", {}, "Chosen by lot:"),
    title(quiet && !first ? "Play on. I am watching." : `${game.roller}, roll the dice!`),
    quiet ? dispute(game) : lastRound(game),
    byHand(game),
  ];
}

function stopwatch() {
  const clock = h("p", { class: "figure", role: "timer", "aria-live": "off" }, "0.0 s");
  const start = performance.now();
  const timer = setInterval(() => {
    clock.textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`;
    if (!clock.isConnected) clearInterval(timer);
  }, 100);
  return clock;
}

function hunting(game) {
  const { roll } = game.hunt;
  return [
    title(roll ? "Find it!" : "I cannot read the dice"),
    roll ? dice(roll) : h("p", {}, "Roll again, inside the ring. Or play on, and tell me who won."),
    game.practice && stopwatch(),
    game.mode === "quiet" && dispute(game),
    h("div", { class: "row" }, giveUp(game), byHand(game)),
    game.examining && game.mode !== "quiet" ? h("p", { class: "last", role: "status" }, "I am looking at the hands…") : lastRound(game),
  ];
}

/** The players' say on a round that the camera could not call. */
function question(game, round) {
  const names = round.tied.length ? round.tied : round.players.map((player) => player.name);
  const decide = (winner) => post(`${roundAddress(game.id, round.number)}/overrule`, { winner, payers: round.payers.filter((name) => name !== winner) });
  return [
    h("h3", {}, "Who was first?"),
    h("div", { class: "row" }, names.map((name) => h("button", { class: "go", onclick: () => decide(name) }, name)), h("button", { onclick: () => decide(null) }, "Nobody")),
  ];
}

function payerQuestions(game, { number, winner, payers, maybe_payers, undecided }) {
  const pay = (name) => post(`${roundAddress(game.id, number)}/overrule`, { winner, payers: [...payers, name] });
  return !undecided && !game.practice && maybe_payers.map((name) => h("button", { onclick: () => pay(name) }, `${name} was on a wrong tile`));
}

const finishButton = (game, round) => round.claimed && h("button", { onclick: () => openEvidence(game.id, round.number, [FINISH]) }, "Photo finish");

function practiceResult(game, round) {
  const time = round.reactions[round.winner];
  if (time === undefined) return [title(round.payers.length ? "Not that one!" : round.undecided ? headline(round) : "Here it is"), round.undecided && h("p", {}, reason(round))];
  return [title(game.practice.record ? "A new best!" : "You got it!"), h("p", { class: "figure" }, seconds(time))];
}

function verdict(game) {
  const round = game.shown;
  const result = game.practice
    ? practiceResult(game, round)
    : [
        title(headline(round)),
        round.margin_ms !== null && h("p", { class: "figure" }, `by ${round.margin_ms} ms`),
        h("p", {}, reason(round)),
        round.overruled && !round.by_hand && h("p", { class: "hint" }, camerasView(round)),
        penalties(round).map((text) => h("p", { class: "penalty" }, text)),
        round.undecided ? question(game, round) : payerQuestions(game, round),
      ];
  return [
    result,
    round.roll && !round.undecided && dice(round.roll),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => openReplay(game.id, round.number) }, "Replay or overrule"),
      round.chase && h("button", { onclick: () => openWalk(round) }, "Why there?"),
      !game.practice && finishButton(game, round),
      byHand(game),
    ),
    h("p", { class: "last" }, game.practice ? "Roll again." : `${game.roller} rolls next.`),
  ];
}

function victory(game) {
  const round = game.decisive;
  const wonIt = round?.winner === game.champion;
  return [
    h("div", { class: "party" }, [1, 0, 2].map((other) => mascot(cuffOf(game, game.champion) + other))),
    title(`${game.champion} wins the game!`),
    wonIt && h("p", {}, round.number < game.rounds.at(-1).number && `It was won in round ${round.number}. `, reason(round)),
    h("button", { class: "go big", onclick: () => send("rematch") }, "Rematch"),
    round && h("div", { class: "row" }, h("button", { onclick: () => openReplay(game.id, round.number) }, "Replay or overrule"), round.number === game.shown?.number && finishButton(game, round)),
    h("p", { class: "last" }, "Or just roll: the next round starts a new game."),
  ];
}

function looking(game) {
  return [mascot(cuffOf(game, game.roller)), title("I am looking…"), h("progress", { "aria-label": "The referee is looking" }), h("p", { class: "last" }, "You can throw again. No verdict is lost.")];
}

export function showCall(game) {
  const { id, champion, hunt, shown, roller, mode, practice } = game;
  const examining = Boolean(game.examining) && mode !== "quiet";
  const build = (champion && victory) || (hunt && hunting) || (examining && looking) || (shown && verdict) || waiting;
  byId("call").dataset.phase = build.name;
  show(byId("call"), [id, champion, hunt, shown, examining, roller, mode, practice, game.decisive, game.rounds.at(-1)], () => build(game));
}

/** The pile of a close round opens by itself, or else the first payer's hand. */
function offerEvidence({ id, shown }) {
  const wanted = [...(shown.close ? [PILE] : []), ...shown.payers.map(fineOf)];
  if (wanted.length) openEvidence(id, shown.number, wanted, true);
}

/** Says the round that has just been decided, and opens what the players asked for. */
export function callOut(game) {
  const round = game.rounds.at(-1);
  if (!round || round.hidden) return;
  if (walkWanted === game.shown?.number && game.shown.chase) openWalk(game.shown);
  else if (game.shown && !game.shown.overruled) offerEvidence(game);
  walkWanted = null;
  if (round.verdict === "no-claim" && game.hunt) return; // they only rolled again
  const time = round.reactions[round.winner];
  if (game.practice) announce(time ? "won" : "other", time ? `${time.toFixed(1)} seconds` : "");
  else if (game.champion) announce("champion", `${game.champion} wins the game!`);
  else announce(round.winner ? "won" : "other", [headline(round), ...penalties(round)].join(" "));
}
