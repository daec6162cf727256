// Keeps the page in step with the game, and sends the players' taps.

import { askFirst, byId, h, show, toast } from "/dom.js";
import { follow, get, post } from "/server.js";
import { board, inWords } from "./board.js";
import { choosers, controls, offersOnBoard } from "./controls.js";
import { showFollowing } from "./following.js";
import { lobby } from "./lobby.js";
import { eventCard, keeperCard, phases, tally } from "./status.js";
import { lines, showRules, showStory } from "./story.js";

const APP_ROLLS = "terrorarium-app-rolls";

let game = null;
let picks = { chosen: null, hint: null };

const appRolls = () => localStorage.getItem(APP_ROLLS) === "yes";

const hands = {
  play: (move) => post("api/play", { version: game.version, move, app_rolls: appRolls() ? "all" : "none" }),
  rollForUs: (app_rolls) => post("api/play", { version: game.version, app_rolls }),
  leave: () => post("api/leave"),
  choose(chosen) {
    picks = { chosen, hint: null };
    drawGame();
  },
  async askHint() {
    const { version } = game;
    const hint = await get("api/hint");
    if (!hint || version !== game?.version) return;
    picks = { chosen: hint.move.keeper ?? picks.chosen, hint };
    drawGame();
    byId("controls").querySelector(".advice button").focus();
  },
};

function appRollsSwitch() {
  const onchange = ({ target }) => localStorage.setItem(APP_ROLLS, target.checked ? "yes" : "no");
  return h("label", { class: "hint" }, h("input", { type: "checkbox", checked: appRolls(), onchange }), "The app rolls and draws after each choice");
}

function tapSpace(number) {
  const meant = offersOnBoard(game, picks.chosen).filter(({ space }) => space === number);
  const there = choosers(game).find(({ space }) => space === number);
  if (meant.length === 1 && !meant[0].odds) hands.play(meant[0].move);
  else if (meant.length) byId("controls").querySelector(`button[data-space="${number}"]`).focus({ focusVisible: true });
  else if (there) hands.choose(there.id);
  else toast(inWords(game.spaces[number - 1], game.keepers));
}

function tools(playing) {
  const tool = (label, onclick, disabled) => h("button", { class: "quiet", onclick, disabled }, label);
  if (!playing) return [tool("Rules", showRules), h("a", { class: "button quiet", href: "/past.html" }, "Past games")];
  return [
    tool("Undo", () => post("api/undo", { version: game.version }), !playing.can_undo),
    tool("Story", showStory),
    tool("Rules", showRules),
    tool("Leave", () => askFirst("Leave this game? It is saved.", "Leave the game", hands.leave)),
  ];
}

function drawGame() {
  const { id, version, round, alive, eaten, spaces, keepers, news } = game;
  const { chosen } = picks;
  const lit = game.roll ? [] : offersOnBoard(game, chosen).map(({ space }) => space);
  const arrows = news.map(({ arrow }) => arrow).filter(Boolean);
  byId("play").dataset.version = version;
  byId("prompt").textContent = game.prompt;
  byId("phases").hidden = !round || Boolean(game.outcome);
  byId("news").hidden = !news.length;
  show(byId("tally"), { round, alive, eaten }, tally);
  show(byId("phases"), game.phase, phases);
  show(byId("event"), game.event, eventCard);
  show(byId("board"), { round, spaces, keepers, chosen, lit, arrows }, (scene) => board(scene, tapSpace));
  show(byId("controls"), [id, version, picks], () => [controls(game, picks, hands), !game.outcome && appRollsSwitch()]);
  show(byId("news"), news, lines);
  show(byId("keepers"), keepers, () => keepers.map(keeperCard));
}

follow(({ game: { lobby: waiting, play, following }, camera }) => {
  if (play && (play.id !== game?.id || play.version !== game.version)) {
    const able = choosers(play).map(({ id }) => id);
    const goesOn = play.phase === "trade" && game?.phase === "trade" && able.includes(picks.chosen);
    picks = { chosen: goesOn ? picks.chosen : able[0], hint: null };
  }
  const opened = play && !game;
  game = play;
  byId("lobby").hidden = Boolean(game);
  byId("play").hidden = byId("tally").hidden = !game;
  show(byId("tools"), game && { can_undo: game.can_undo }, tools);
  show(byId("lobby"), waiting, () => waiting && lobby(waiting, appRollsSwitch()));
  if (game) drawGame();
  showFollowing(following, camera, game?.version);
  if (opened) byId("controls").querySelector("button").focus({ preventScroll: true });
});
