// @ts-check
// The warm-up: names are called and tiles slapped, and the referee says how it did on this table.

import { cameraButton, livePicture } from "/camera.js";
import { h, show } from "/dom.js";
import { follow, post, call as request } from "/server.js";
import { layer, outlines, seatMarks, tileMarks } from "./marks.js";
import { art, rules, tileInWords } from "./pieces.js";
import { announce, soundButton } from "./sound.js";
import { listed } from "./wording.js";

/**
 * @typedef {{kind: string, players: string[], tile: string}} Call
 * @typedef {object} Outcome
 * @property {number} right
 * @property {number} counted
 * @property {{result: string, counts: boolean, words: string}[]} calls
 * @property {{measured: string, advice: string}} change
 * @property {{name: string, oclock: number | null}[]} seats
 * @typedef {object} WarmUp
 * @property {string} stage
 * @property {number} number
 * @property {number} calls
 * @property {number} scored
 * @property {string | null} trouble
 * @property {{tile: string | null}[]} ring
 * @property {Call | null} call
 * @property {Outcome | null} outcome
 * @typedef {{ring: unknown[], dice: unknown[], advice: string[]}} Outlook
 * @typedef {{warm_up: WarmUp | null, outlook: Outlook, players: {name: string}[]}} Game
 */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const card = part("warm-up");
const picture = livePicture();
const field = /** @type {HTMLInputElement} */ (
  h("input", { "aria-label": "Name", placeholder: "A name", maxlength: rules.max_name_letters, autocomplete: "off" })
);
const chips = h("div", { class: "row" });
/** @type {string[] | null} */
let names = null;
let spoken = "";

/** @param {string[]} next */
function setNames(next) {
  names = next;
  /** @param {string} name */
  const chip = (name) => {
    const onclick = () => setNames(next.filter((other) => other !== name));
    return h("button", { "aria-label": `Leave out ${name}`, onclick }, name, " ✕");
  };
  chips.replaceChildren(...next.map(chip));
}

function takeTypedName() {
  const name = field.value.trim();
  if (name) setNames([...new Set([...(names ?? []), name])]);
  field.value = "";
}

function begin() {
  takeTypedName();
  post("api/warm-up", { names });
}

function inviting() {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    takeTypedName();
    field.focus();
  };
  return [
    h("h2", {}, "Warm up"),
    h("p", {}, "It takes about a minute. I call a name and show a tile, and that player slaps it."),
    h("p", {}, "I learn where each of you sits, and find out how well I see on this table."),
    h("form", { class: "row", onsubmit }, field, h("button", {}, "Add")),
    chips,
    h("button", { class: "go big", onclick: begin }, "Start the warm-up"),
    h("p", { class: "hint" }, "Sit where you will play, with your hands off the tiles."),
  ];
}

/**
 * @param {Call} call
 * @returns {[string, string]} who, and what they are to do
 */
function wordsOf({ kind, players: [first, second] }) {
  if (kind === "pile") return [`${first}, then ${second}!`, `${first} slaps it, and ${second} slaps on top at once.`];
  return [`${first}!`, kind === "hover" ? "Hold your hand over it. Do not touch!" : "Slap it, and stay down."];
}

/** @param {WarmUp} warmUp */
function calling({ call, number, calls }) {
  const [who, deed] = call ? wordsOf(call) : ["Hands back", "Get ready…"];
  return [
    h("h2", { class: "shout" }, who),
    call && art(call.tile, tileInWords(call.tile)),
    h("p", { class: "deed" }, deed),
    h("progress", { "aria-label": "Calls", value: number, max: calls }),
    h("button", { class: "quiet", onclick: () => post("api/warm-up/finish") }, "Stop here"),
  ];
}

/** @param {WarmUp} warmUp */
const looking = ({ scored, number }) => [
  h("h2", { class: "shout" }, "Thank you!"),
  h("p", { class: "deed" }, "I am looking at what you did…"),
  h("progress", { "aria-label": "Calls looked at", value: scored, max: number }),
];

/** @param {Outcome} outcome */
const scoreOf = ({ right, counted }) => (counted ? `I got ${right} of ${counted} right.` : "Nothing could be counted.");

/** @param {Outcome} outcome */
function score(outcome) {
  const { calls, change, seats } = outcome;
  const [known, unknown] = [true, false].map((is) => seats.filter(({ oclock }) => (oclock !== null) === is));
  const nameList = (/** @type {Outcome["seats"]} */ some) => listed(some.map(({ name }) => name));
  const slips = calls.filter(({ result }) => result !== "right");
  return [
    h("h2", { class: "shout long" }, scoreOf(outcome)),
    h(
      "ul",
      { class: "results" },
      slips.map(({ counts, words }) => h("li", { class: !counts && "uncounted" }, words)),
    ),
    h("p", { class: "change" }, h("b", {}, change.advice), " ", change.measured),
    known.length > 0 && h("p", {}, `I learned the seats of ${nameList(known)}.`),
    unknown.length > 0 && h("p", {}, `I could not place ${nameList(unknown)}. Tap a seat at the table instead.`),
  ];
}

/** @param {WarmUp} warmUp */
function done({ outcome, trouble }) {
  const again = h("button", { onclick: () => request("DELETE", "api/warm-up") }, "Warm up again");
  const hint =
    "The file has the clips, the calls, the camera's facts and my verdicts. It holds no names, but its clips show whoever was in view. Nothing is sent anywhere.";
  return [
    trouble && h("p", { class: "change", role: "alert" }, trouble),
    outcome && score(outcome),
    h("div", { class: "row" }, h("a", { class: "button go", href: "./" }, "On to the game"), again),
    Boolean(outcome?.calls.length) && [
      h("a", { class: "button", href: "api/warm-up.zip", download: true }, "Save the warm-up as a file"),
      h("p", { class: "hint" }, hint),
    ],
  ];
}

/** @param {WarmUp | null} warmUp */
function speak(warmUp) {
  const { call, outcome, stage, number } = warmUp ?? {};
  const between = stage === "calling" && number ? "Hands back." : "";
  const words = call ? wordsOf(call).join(" ") : outcome ? `${scoreOf(outcome)} ${outcome.change.advice}` : between;
  if (words && words !== spoken) announce(call ? "won" : "other", words);
  spoken = words;
}

/**
 * @param {Game} game
 * @param {number[] | null} size
 */
function showMarks({ warm_up: warmUp, outlook }, size) {
  const { ring, call, outcome } = warmUp ?? {};
  show(picture.overlay, [size, warmUp ? [call, outcome] : outlook.ring], () => {
    if (!size) return null;
    if (!ring) return layer({ ring: outlook.ring, size }, outlines(outlook.ring, []));
    const table = { ring, size };
    return layer(table, call && tileMarks(table, call.tile), outcome && seatMarks(table, outcome.seats));
  });
}

part("view").prepend(picture.element);
part("tools").append(cameraButton(), soundButton());
follow((/** @type {{game: Game, camera: {size: number[] | null}}} */ { game, camera }) => {
  const warmUp = game.warm_up;
  if (!names) setNames((warmUp?.outcome?.seats ?? game.players).map(({ name }) => name));
  picture.update(camera);
  showMarks(game, camera.size);
  const advice = warmUp ? [] : game.outlook.advice;
  part("advice").hidden = !advice.length;
  show(part("advice"), advice, () => advice.map((text) => h("p", {}, text)));
  card.dataset.stage = warmUp?.stage ?? "none";
  const build = warmUp?.stage === "calling" ? calling : warmUp?.stage === "looking" ? looking : done;
  const shown = warmUp && { ...warmUp, scored: warmUp.stage === "looking" && warmUp.scored };
  show(card, shown, () => (warmUp ? build(warmUp) : inviting()));
  speak(warmUp);
});
