// The controls for whatever the game waits for: dice, a card, or a choice.

import { h } from "/dom.js";
import { art, box } from "./box.js";
import { dicePad, singleDice } from "./dice-pad.js";
import { openTrades } from "./trades.js";

const ACTIONS = ["fight", "lead", "taunt"];
const MOST_ACTIONS_AT_ONCE = 10; // with more, the screen has room only for one keeper's

const block = (kind, ...children) => h("div", { class: kind }, children);
const doing = (offers, ...kinds) => offers.filter(({ move }) => kinds.includes(move.do));
const isFor = (keeper) => (offer) => (offer.team ?? [offer.move.keeper]).includes(keeper);

/** The keepers who have a choice to make. */
export function choosers({ keepers, offers }) {
  const stays = ({ move, space }) => move.do === "walk" && keepers.some((keeper) => keeper.id === move.keeper && keeper.space === space);
  return keepers.filter(({ id }) => offers.filter(isFor(id)).some((offer) => !stays(offer)));
}

/** What a tap on a space could mean. */
export function offersOnBoard({ offers, rolls }, { chosen, dice }) {
  if (singleDice(rolls)[dice.length]?.sides !== box.board.spaces.length) return offers.filter(isFor(chosen)).filter(({ space }) => space);
  return box.board.spaces.map(({ number }) => ({ space: number, die: number }));
}

function oddsBar(odds) {
  const part = ({ kind, share }) => {
    const bar = h("i", { class: kind });
    bar.style.flexGrow = share;
    return bar;
  };
  const words = ({ label, percent, exact }) =>
    h("span", { title: exact }, h("b", {}, percent), ` ${label}`);
  return [h("span", { class: "odds" }, odds.map(part)), h("span", { class: "chances" }, odds.map(words))];
}

function offerFace({ label, detail, picture, odds, forces }) {
  detail = forces ?? detail;
  const words = h("span", { class: "words" }, label, detail && h("small", {}, detail), odds && oddsBar(odds));
  return [picture && art(picture), words];
}

/** With the players' own dice, a tap on its result is the whole action. A tap on its name asks for the dice. */
function withResults(offer, hands, underWay) {
  const key = ({ result, label, percent }) =>
    h("button", { "data-result": result, onclick: () => hands.tell(underWay ? null : offer.move, result) }, h("span", {}, `${label} `, h("small", {}, percent)));
  const bare = { ...offer, odds: null };
  return block("with-results", underWay ? block("offer", offerFace(bare)) : offerButton(bare, hands), block("results", offer.results.map(key)));
}

function offerButton(offer, { play }) {
  const attributes = {
    class: "offer",
    "data-do": offer.move.do,
    "data-space": offer.space,
    "data-move": JSON.stringify(offer.move),
    onclick: () => play(offer.move),
  };
  return h("button", attributes, offerFace(offer));
}

function appButton(verb, { rollForUs }) {
  return h("button", { class: "quiet", onclick: rollForUs }, `${verb} this one for us`);
}

function keeperTabs(game, chosen, { choose }) {
  const tab = ({ id, name }) =>
    h("button", { "data-keeper": id, "aria-pressed": String(id === chosen), onclick: () => choose(id) }, art(`avatar:${id}`), name);
  const keepers = choosers(game);
  return keepers.length > 0 && block("row tabs", keepers.map(tab));
}

function walks(offers, hands) {
  const chip = ({ label, space, move, forces }, index) => {
    const name = forces ? `${label}, and ${forces}` : label;
    const attributes = { class: forces && "forces", "aria-label": name, title: name, "data-do": "walk", "data-move": JSON.stringify(move) };
    return h("button", { ...attributes, onclick: () => hands.play(move) }, index ? space : label, forces && h("small", {}, "fight"));
  };
  const [stay, ...rest] = offers;
  const sorted = stay ? [stay, ...rest.sort((one, other) => one.space - other.space)] : [];
  return stay && block("keypad", sorted.map(chip));
}

function trades(offers, hands) {
  const open = () => {
    const play = (move) => {
      list.close();
      hands.play(move);
    };
    const list = openTrades(offers, { face: offerFace, playing: (offer) => offerButton(offer, { play }) });
  };
  return offers.length > 0 && h("button", { class: "quiet", onclick: open }, "Trade or play a card");
}

function choices(game, { chosen, hint }, hands) {
  const mine = game.offers.filter(isFor(chosen));
  const actions = doing(game.offers, ...ACTIONS);
  const byKeeper = actions.length > MOST_ACTIONS_AT_ONCE || doing(mine, "walk").length > 0;
  const listed = [...(byKeeper ? doing(mine, ...ACTIONS) : actions), ...doing(game.offers, "keep", "putback")];
  const buttons = listed.map((offer) => (game.help !== "all" && offer.results?.length > 1 ? withResults : offerButton)(offer, hands));
  const advice = hint && [h("b", {}, "A careful keeper would do this:"), offerButton(hint, hands)];
  const done = ({ label, move, forces }) =>
    h("button", { "data-do": "done", "data-move": JSON.stringify(move), onclick: () => hands.play(move) }, label, forces && h("small", {}, `and ${forces}`));
  return [
    byKeeper && keeperTabs(game, chosen, hands),
    walks(doing(mine, "walk"), hands),
    listed.length > 0 && block(listed.length > MOST_ACTIONS_AT_ONCE / 2 ? "offers many" : "offers", buttons),
    block(
      "row",
      doing(game.offers, "done").map(done),
      trades(doing(game.offers, "use", "sacrifice", "give"), hands),
      h("button", { id: "hint", class: "quiet", onclick: hands.askHint }, "Hint"),
    ),
    advice && block("advice", advice),
  ];
}

function ending({ outcome, keepers }, { leave }) {
  const cast =
    outcome === "won"
      ? keepers.map(({ id }) => `avatar:${id}`)
      : ["monster:gulper", "monster:mauler", "monster:nibbler"];
  return [block("cast", cast.map(art)), h("button", { class: "go big", onclick: leave }, "Play again")];
}

function awaited(game, picks, hands) {
  if (game.rolls.length) {
    const stakes = game.rolling_for && withResults(game.rolling_for, hands, true);
    return [stakes, dicePad(game.rolls, picks.dice, hands.pad), block("row", appButton("Roll", hands))];
  }
  if (!game.deck) return choices(game, picks, hands);
  const cards = doing(game.offers, "draw").map((offer) => offerButton(offer, hands));
  return [block("deck", cards), block("row", appButton("Draw", hands))];
}

/** `picks` is what this page alone knows; `hands` is what its controls can do. */
export function controls(game, picks, hands) {
  if (game.outcome) return ending(game, hands);
  const giveUp = (offer) =>
    block("advice", h("b", {}, "Too few tourists are left to win. Play on, or:"), offerButton(offer, hands));
  return [
    awaited(game, picks, hands),
    game.alive < game.to_save &&
      !game.hopeless &&
      h("p", { class: "advice" }, "Too few tourists are left to win, unless an event brings more. One still can."),
    doing(game.offers, "concede").map(giveUp),
  ];
}
