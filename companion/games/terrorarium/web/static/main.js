// Keeps the page in step with the game, and sends the players' taps.

import { cameraButton } from "/camera.js";
import { askFirst, byId, h, show, toast } from "/dom.js";
import { follow, get, post } from "/server.js";
import { guard } from "/taps.js";
import { board, inWords } from "./board.js";
import { choreList } from "./chores.js";
import { choosers, controls, offersOnBoard } from "./controls.js";
import { singleDice } from "./dice-pad.js";
import { showFollowing } from "./following.js";
import { helpChoice, usualHelp } from "./help.js";
import { lobby } from "./lobby.js";
import { eventCard, keeperCard, phases, tally } from "./status.js";
import { latestNews, showRules, showStory } from "./story.js";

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
  if (dice.length >= singleDice(game.rolls).length) return tap({ dice });
  picks = { ...picks, dice };
  drawGame();
}

const hands = {
  play: (move) => tap({ move }),
  tell: (move, result) => tap({ move, result }),
  rollForUs: () => tap({ app_rolls: "one" }),
  pad: { enter: (...values) => pickDice([...picks.dice, ...values]), send: (dice) => tap({ dice }), clear: () => pickDice([]) },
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
    helpChoice(playing.help),
    cameraButton(),
    tool("Undo", () => change("undo"), !playing.can_undo),
    tool("Story", showStory),
    tool("Rules", showRules),
    tool("Leave", () => askFirst("Leave this game? It is saved.", "Leave the game", hands.leave)),
  ];
}

function drawGame() {
  const { id, version, round, rounds, alive, eaten, to_save, spaces, keepers, news, chores, preparation } = game;
  const { chosen } = picks;
  const reachable = game.roll ? [] : offersOnBoard(game, picks);
  const [lit, fights] = [reachable, reachable.filter(({ forces }) => forces)].map((offers) => offers.map(({ space }) => space));
  const arrows = chores.map(({ arrow }) => arrow).filter(Boolean);
  Object.assign(byId("play").dataset, { version, help: game.help });
  byId("prompt").textContent = game.prompt;
  byId("phases").hidden = !round || Boolean(game.outcome);
  byId("news").hidden = game.undone || !news.some(({ notable }) => notable);
  byId("chores").hidden = !chores.length && !preparation.length;
  show(byId("tally"), { round, rounds, alive, eaten, to_save }, tally);
  show(byId("phases"), game.phase, phases);
  show(byId("event"), game.event, eventCard);
  show(byId("board"), { round, rounds, spaces, keepers, chosen, lit, fights, arrows }, (scene) => board(scene, tapSpace));
  show(byId("controls"), [id, version, game.help, picks], () => controls(game, picks, hands));
  show(byId("chores"), [id, version, game.help, tableMatches], () => choreList(game, tableMatches));
  show(byId("news"), news, latestNews);
  show(byId("keepers"), keepers, () => keepers.map((keeper) => keeperCard(keeper, rounds)));
}

follow(({ game: { lobby: waiting, play, following, help }, camera }) => {
  if (play && !help) post("api/help", { help: usualHelp() });
  tableMatches = Boolean(following.seen?.matches);
  if (play && (play.id !== game?.id || play.version !== game.version || play.help !== game.help)) {
    const able = choosers(play).map(({ id }) => id);
    const goesOn = play.phase === "trade" && game?.phase === "trade" && able.includes(picks.chosen);
    picks = { chosen: goesOn ? picks.chosen : able[0], hint: null, dice: [] };
    if (game && game.version !== changedFrom) guard();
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
