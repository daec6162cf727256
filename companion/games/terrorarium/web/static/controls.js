// The controls for whatever the game waits for: dice, a card, or a choice.

import { h, toast } from "/dom.js";
import { art, box } from "./box.js";

const ACTIONS = ["fight", "lead", "taunt"];

const block = (kind, ...children) => h("div", { class: kind }, children);
const doing = (offers, ...kinds) => offers.filter(({ move }) => kinds.includes(move.do));
const isFor = (keeper) => (offer) => (offer.team ?? [offer.move.keeper]).includes(keeper);

/** The keepers who have a choice to make. */
export function choosers({ keepers, offers }) {
  return keepers.filter(({ id }) => offers.some(isFor(id)));
}

/** What a tap on a space could mean. */
export function offersOnBoard({ offers, roll }, keeper) {
  if (roll?.sides !== box.board.spaces.length) return offers.filter(isFor(keeper)).filter(({ space }) => space);
  return box.board.spaces.map(({ number }) => ({ space: number, move: { do: "roll", values: [number] } }));
}

function oddsBar(odds) {
  const part = ({ kind, share }) => {
    const bar = h("i", { class: kind });
    bar.style.flexGrow = share;
    return bar;
  };
  const words = ({ label, percent, exact }) =>
    h("span", {}, h("b", {}, percent), ` ${label}`, exact !== "1" && ` (${exact})`);
  return [h("span", { class: "odds" }, odds.map(part)), h("span", { class: "chances" }, odds.map(words))];
}

function offerFace({ label, detail, picture, odds }) {
  const words = h("span", { class: "words" }, label, detail && h("small", {}, detail), odds && oddsBar(odds));
  return [picture && art(picture), words];
}

function offerButton(offer, { play }) {
  const attributes = {
    class: "offer",
    "data-do": offer.move.do,
    "data-space": offer.space,
    onclick: () => play(offer.move),
  };
  return h("button", attributes, offerFace(offer));
}

function appButtons(verb, { rollForUs }) {
  return block(
    "row",
    h("button", { class: "go", onclick: () => rollForUs("all") }, "Roll and draw for us"),
    h("button", { onclick: () => rollForUs("one") }, `${verb} only this one`),
  );
}

function keypad({ sides, dice, runes }, { play }) {
  const label = dice > 1 ? `The ${dice} dice` : "The die";
  const typed = h("input", {
    id: "typed",
    inputmode: "numeric",
    autocomplete: "off",
    size: 2 * dice + 1,
    "aria-label": label,
  });
  const values = () => (typed.value.match(sides > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
  const submit = (event) => {
    event?.preventDefault();
    if (/[^\d\s,+]/.test(typed.value)) toast("Type only the numbers that the dice show.");
    else play({ do: "roll", values: values() });
    typed.value = "";
  };
  const press = (value) => {
    typed.value = [...values(), value].slice(-dice).join(" ");
    if (values().length === dice) submit();
  };
  const key = (value) => {
    const name = runes && `${value}, ${box.board.runes[value - 1]}`;
    return h("button", { "aria-label": name, onclick: () => press(value) }, runes && art(`rune:${value}`), value);
  };
  return [
    h(
      "form",
      { class: "row hint", onsubmit: submit },
      `Or tap ${dice > 1 ? "each die" : "your roll"}, or type it:`,
      typed,
    ),
    block(
      "keypad",
      Array.from({ length: sides }, (_, index) => key(index + 1)),
    ),
  ];
}

function keeperTabs(game, chosen, { choose }) {
  const tab = ({ id, name }) =>
    h("button", { "aria-pressed": String(id === chosen), onclick: () => choose(id) }, art(`avatar:${id}`), name);
  const keepers = choosers(game);
  return keepers.length > 0 && block("row tabs", keepers.map(tab));
}

function walks(offers, hands) {
  const chip = ({ label, space, move }, index) =>
    h("button", { "aria-label": label, "data-do": "walk", onclick: () => hands.play(move) }, index ? space : label);
  const [stay, ...rest] = offers;
  const sorted = stay ? [stay, ...rest.sort((one, other) => one.space - other.space)] : [];
  return stay && [h("p", { class: "hint" }, "Tap a lit space, or its number."), block("keypad", sorted.map(chip))];
}

function trades(offers, hands) {
  const buttons = offers.map((offer) => offerButton(offer, hands));
  const summary = h("summary", {}, `Before anyone moves: trade or play a card (${offers.length})`);
  return offers.length > 0 && h("details", {}, summary, block("offers", buttons));
}

function choices(game, { chosen, hint }, hands) {
  const mine = game.offers.filter(isFor(chosen));
  const listed = [...doing(mine, ...ACTIONS), ...doing(game.offers, "keep", "putback")];
  const buttons = listed.map((offer) => offerButton(offer, hands));
  const advice = hint && [h("b", {}, "A careful keeper would do this:"), offerButton(hint, hands)];
  const done = ({ label, move }) => h("button", { "data-do": "done", onclick: () => hands.play(move) }, label);
  return [
    keeperTabs(game, chosen, hands),
    walks(doing(mine, "walk"), hands),
    trades([...doing(game.offers, "use"), ...doing(game.offers, "sacrifice"), ...doing(mine, "give")], hands),
    listed.length > 0 && block("offers", buttons),
    block(
      "row",
      doing(game.offers, "done").map(done),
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
  if (game.roll) {
    const stakes = game.rolling_for && block("offer", offerFace(game.rolling_for));
    return [appButtons("Roll", hands), stakes, keypad(game.roll, hands)];
  }
  if (!game.deck) return choices(game, picks, hands);
  const cards = doing(game.offers, "draw").map((offer) => offerButton(offer, hands));
  return [appButtons("Draw", hands), h("p", { class: "hint" }, "Or tap the card that you drew."), block("deck", cards)];
}

/** `picks` is what this page alone knows; `hands` is what its controls can do. */
export function controls(game, picks, hands) {
  if (game.outcome) return ending(game, hands);
  const giveUp = (offer) =>
    block("advice", h("b", {}, "Too few tourists are left to win. Play on, or:"), offerButton(offer, hands));
  const preparation = game.preparation.map((text) => h("li", {}, text));
  return [
    preparation.length > 0 && h("ul", { class: "preparation" }, preparation),
    awaited(game, picks, hands),
    game.alive < box.tourists_to_win &&
      !game.hopeless &&
      h("p", { class: "advice" }, "Too few tourists are left to win, unless an event brings more. One still can."),
    doing(game.offers, "concede").map(giveUp),
  ];
}
