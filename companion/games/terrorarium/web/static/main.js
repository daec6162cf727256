// Keeps the page in step with the game, and sends the players' taps.

import { cameraButton } from "/camera.js";
import { askFirst, byId, h, show, toast } from "/dom.js";
import { follow, get, post } from "/server.js";
import { guard } from "/taps.js";
import { board, inWords } from "./board.js";
import { choreList } from "./chores.js";
import { choosers, controls, offersOnBoard } from "./controls.js";
import { diceAsked, gatherDice, singleDice } from "./dice-pad.js";
import { showFollowing } from "./following.js";
import { helpChoice } from "./help.js";
import { lobby } from "./lobby.js";
import { eventCard, keeperCard, phases, tally } from "./status.js";
import { latestNews, showRules, showStory, useRules } from "./story.js";

let game = null;
let tableMatches = false;
let picks = { chosen: null, hint: null, dice: [] };

let changedFrom = null; // the version of the game that this screen last asked to change

function change(command, what) {
  changedFrom = game.version;
  return post(`api/${command}`, { version: game.version, ...what });
}

const tap = (what) => change("play", what);

function pickDice(dice) {
  if (!dice) return;
  if (dice.length === singleDice(game.rolls).length) return tap({ dice });
  picks = { ...picks, dice };
  drawGame();
}

function rollForUs() {
  const dice = gatherDice(game.rolls, picks.dice, []);
  if (dice) tap({ dice, app_rolls: dice.length && dice.length === singleDice(game.rolls).length ? "none" : "one" });
}

/** The prompt and the steps to light. Rolls go in together, so the pad may be ahead of the game. */
function asked() {
  const dice = diceAsked(game.rolls, picks.dice);
  if (!dice.length) return { prompt: game.prompt, steps: [game.phase] };
  const prompts = dice.map((roll) => (roll === game.rolls[0] ? game.prompt : roll.prompt));
  return { prompt: [...new Set(prompts)].join(" "), steps: dice.map(({ phase }) => phase) };
}

const hands = {
  play: (move) => tap({ move }),
  tell: (move, result) => tap({ move, result }),
  rollForUs,
  pad: { enter: (...values) => pickDice(gatherDice(game.rolls, picks.dice, values)), clear: () => pickDice([]) },
  leave: () => post("api/leave"),
  choose(chosen) {
    picks = { ...picks, chosen, hint: null };
    drawGame();
  },
  async askHint() {
    const { version } = game;
    const hint = await get("api/hint");
    if (!hint || version !== game?.version) return;
    picks = { ...picks, chosen: hint.move.keeper ?? picks.chosen, hint };
    drawGame();
    byId("controls").querySelector(".advice button").focus();
  },
};

function tapSpace(number) {
  const meant = offersOnBoard(game, picks).filter(({ space }) => space === number);
  const there = choosers(game).find(({ space }) => space === number);
  if (meant[0]?.die) hands.pad.enter(number);
  else if (meant.length === 1 && !meant[0].odds) hands.play(meant[0].move);
  else if (meant.length) byId("controls").querySelector(`button[data-space="${number}"]`).focus({ focusVisible: true });
  else if (there) hands.choose(there.id);
  else toast(inWords(game.spaces[number - 1], game.keepers));
}

function tools(playing) {
  const tool = (label, onclick, disabled) => h("button", { class: "quiet", onclick, disabled }, label);
  if (!playing) return [tool("Rules", showRules), h("a", { class: "button quiet", href: "/past.html" }, "Past games")];
  return [
    helpChoice(playing.help, (help) => change("help", { help })),
    cameraButton(),
    tool("Undo", () => change("undo"), !playing.can_undo),
    tool("Story", showStory),
    tool("Rules", showRules),
    tool("Leave", () => askFirst("Leave this game? It is saved.", "Leave the game", hands.leave)),
  ];
}

function drawGame() {
  const { id, version, turn, round, rounds, alive, eaten, to_save, spaces, keepers, news, chores, preparation } = game;
  const { chosen } = picks;
  const reachable = game.rolls.length ? [] : offersOnBoard(game, picks);
  const [lit, fights] = [reachable, reachable.filter(({ forces }) => forces)].map((offers) => offers.map(({ space }) => space));
  const arrows = chores.flatMap(({ arrows }) => arrows);
  Object.assign(byId("play").dataset, { version, help: game.help });
  const { prompt, steps } = asked();
  byId("prompt").textContent = prompt;
  byId("phases").hidden = !round || Boolean(game.outcome);
  byId("news").hidden = !news.some(({ notable }) => notable);
  byId("chores").hidden = !chores.length && !preparation.length;
  show(byId("tally"), { round, rounds, alive, eaten, to_save }, tally);
  show(byId("phases"), steps, phases);
  show(byId("event"), game.event, eventCard);
  show(byId("board"), { round, rounds, spaces, keepers, chosen, lit, fights, arrows }, (scene) => board(scene, tapSpace));
  show(byId("controls"), [id, turn, game.help, picks], () => controls(game, picks, hands));
  show(byId("chores"), [id, turn, chores, preparation, tableMatches], () => choreList(game, tableMatches));
  show(byId("news"), news, latestNews);
  show(byId("keepers"), keepers, () => keepers.map((keeper) => keeperCard(keeper, rounds)));
}

follow(({ game: { lobby: waiting, play, following }, camera }) => {
  useRules(play?.rules);
  tableMatches = Boolean(following.seen?.matches);
  if (play && (play.id !== game?.id || play.turn !== game.turn || play.help !== game.help)) {
    const able = choosers(play).map(({ id }) => id);
    const goesOn = play.round === game?.round && play.phase === game.phase && play.offers.some(({ way }) => way) && able.includes(picks.chosen);
    picks = { chosen: goesOn ? picks.chosen : able[0], hint: null, dice: [] };
    if (game && game.version !== changedFrom) guard();
    byId("trades")?.close();
  }
  const opened = play && !game;
  game = play;
  document.body.toggleAttribute("data-playing", Boolean(game));
  byId("lobby").hidden = Boolean(game);
  byId("play").hidden = byId("tally").hidden = !game;
  show(byId("tools"), game && { can_undo: game.can_undo, help: game.help }, tools);
  show(byId("lobby"), waiting, () => waiting && lobby(waiting));
  if (game) drawGame();
  showFollowing(following, camera, game?.version);
  if (opened) byId("controls").querySelector("button").focus({ preventScroll: true });
});
