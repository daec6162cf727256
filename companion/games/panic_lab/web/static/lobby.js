// Getting started: the players, their seats and the choice of game.

import { askFirst, byId, dialog, h, show, toast } from "/dom.js";
import { kitLinks } from "/parts.js";
import { post } from "/server.js";
import { keepApart } from "./apart.js";
import { gameShown, send } from "./commands.js";
import { hourInWords } from "./hours.js";
import { enterScores } from "./last-word.js";
import { badge, goalChoice, rules } from "./pieces.js";
import { proposalButton } from "./proposal.js";
import { termsFields, termsInWords } from "./terms.js";

const HOURS = Array.from({ length: 12 }, (_, hour) => hour + 1);
const VARIANTS = { full: "Full: all the tiles", "no-rooms": "Easier: no rooms", "no-rooms-or-vents": "Easiest: no rooms or vents" };
const MODES = { referee: "Rule every round", quiet: "Stay quiet until a dispute", practice: "Practise alone" };
const CUFFS_FROM = 7; // players

const hoursApart = (one, other) => Math.abs(((one - other + 18) % 12) - 6);
const freeHours = (players, hours = HOURS) => hours.filter((hour) => players.every(({ oclock }) => hoursApart(oclock, hour) >= rules.min_seat_gap_hours));

byId("name").maxLength = rules.max_name_letters;
byId("join").onsubmit = (event) => {
  event.preventDefault();
  document.querySelector(".seat.free")?.focus();
};

const remembered = h("div", { id: "remembered", role: "group", "aria-label": "Remembered players" });
byId("join").prepend(remembered);
byId("name").oninput = markChosen;

const termsTag = (player) => termsInWords(player) !== "" && h("small", {}, termsInWords(player));

function markChosen() {
  for (const button of remembered.children) button.setAttribute("aria-pressed", button.value === byId("name").value);
}

/** The seat is asked for each time: the camera may hang differently tonight, and a wrong seat gives wrong verdicts. */
function rememberedButton(player) {
  const onclick = (event) => {
    byId("name").value = player.name;
    markChosen();
    toast(`Now tap ${player.name}'s seat.`);
    if (!event.detail) document.querySelector(".seat.free")?.focus();
  };
  return h("button", { type: "button", value: player.name, onclick }, h("span", {}, player.name), termsTag(player));
}

async function join(oclock) {
  const field = byId("name");
  const tapped = remembered.querySelector("[aria-pressed=true]");
  if (!field.value.trim()) toast(`${remembered.firstChild ? "Tap or type" : "Type"} a name first, then tap the seat.`);
  else if (await post("api/players", { name: field.value, oclock })) {
    field.value = "";
    document.querySelector(".toast")?.remove();
    if (tapped) return; // the focus would open a phone's keyboard
  }
  field.focus({ preventScroll: Boolean(field.value) });
}

/** Where the line from the ring's centre to that hour leaves the picture, as a style. */
function atEdge(oclock, centre, size) {
  const towards = [Math.sin((oclock * Math.PI) / 6), -Math.cos((oclock * Math.PI) / 6)];
  const reach = Math.min(...towards.map((step, axis) => Math.abs(((step > 0 ? size[axis] : 0) - centre[axis]) / step)));
  const [x, y] = towards.map((step, axis) => Math.round((100 * (centre[axis] + reach * step)) / size[axis]));
  return `left: ${x}%; top: ${y}%; translate: -${x}% -${y}%`;
}

export function showSeats(element, game, camera, editing) {
  const size = camera.size ?? [16, 9];
  const centre = game.outlook.centre ?? size.map((side) => side / 2);
  const players = game.players.map(({ tokens, ...player }) => player);
  const buttons = editing ? freeHours(players) : [];
  show(element, [players, buttons], () => [
    buttons.map((hour) =>
      h("button", { class: "seat free", "data-hour": hour, "aria-label": `Seat at ${hour} o'clock`, onclick: () => join(hour) }, "+"),
    ),
    players.map((player) => h("p", { class: "seat taken", "data-hour": player.oclock }, badge(player), h("span", {}, player.name))),
  ]);
  for (const seat of element.children) seat.style = atEdge(seat.dataset.hour, centre, size);
  keepApart(element);
}

function edit(player, game) {
  const others = game.players.filter((other) => other.name !== player.name);
  const hours = [...new Set([player.oclock, ...freeHours(others, HOURS.flatMap((hour) => [hour - 0.5, hour]))])].sort((a, b) => a - b);
  const name = h("input", { value: player.name, maxlength: rules.max_name_letters });
  const seat = h("select", {}, hours.map((hour) => h("option", { value: hour, selected: hour === player.oclock }, hourInWords(hour))));
  const terms = termsFields(player, game.tokens_to_win);
  const send = async (url, body) => (await post(url, body)) && box.close();
  const onsubmit = (event) => {
    event.preventDefault();
    send("api/players", { was: player.name, name: name.value, oclock: Number(seat.value), ...terms.values() });
  };
  const leave = h("button", { type: "button", class: "danger", onclick: () => send("api/leave", { name: player.name }) }, "Leave the game");
  const box = dialog(
    player.name,
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", {}, "Name", name),
      h("p", { class: "hint" }, "A new name keeps their tokens and their past games. For somebody else, leave the game."),
      h("label", {}, "Seat", seat, `with cuff ${player.cuff}, if you wear cuffs`),
      terms.fields,
      h("div", { class: "row spread" }, h("button", { class: "go" }, "Save"), leave),
    ),
  );
}

function playerRow(player, game) {
  const cuff = game.players.length >= CUFFS_FROM && h("small", {}, `cuff ${player.cuff}`);
  const button = h("button", { "aria-label": `Change ${player.name}`, onclick: () => edit(player, game) }, badge(player), h("span", {}, player.name), cuff, termsTag(player), "✎");
  return h("li", {}, button);
}

function settings({ variant, mode, started, tokens_to_win }, done) {
  const choice = (label, options, chosen) =>
    h("select", { "aria-label": label, onchange: save }, Object.entries(options).map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
  const [variants, modes] = [choice("Game", VARIANTS, variant), choice("Referee", MODES, mode)];
  const goal = Object.assign(goalChoice(tokens_to_win), { onchange: save, hidden: mode !== "referee" });
  async function save() {
    const keptByThem = mode === "quiet" && modes.value === "referee" && started;
    const saved = await post("api/settings", { variant: variants.value, mode: modes.value, tokens_to_win: Number(goal.value) });
    if (!saved) [variants.value, modes.value, goal.value] = [variant, mode, tokens_to_win];
    else if (keptByThem) enterScores();
  }
  const replace = async () => (await send("new-game")) && done();
  const newGame = () => {
    const { under_way, champion, demo } = gameShown();
    if (under_way && !champion && !demo && mode !== "practice") askFirst("End this game? It stays in Past games.", "Start a new game", replace);
    else replace();
  };
  return [
    h("h2", {}, "Which game?"),
    variants,
    h("div", { class: "row pair" }, modes, goal),
    started
      ? h("div", { class: "row spread" }, h("button", { class: "go", onclick: done }, "Back to the game"), h("button", { onclick: newGame }, "New game"))
      : h("button", { class: "go big", onclick: () => post("api/start") }, "Start the game"),
    kitLinks("panic-lab"),
    h("a", { href: "film.html" }, "Referee a video that you have filmed"),
  ];
}

/** `done` closes the lobby during a game. */
export function showLobby(game, done) {
  const { players, variant, mode, started, tokens_to_win } = game;
  show(remembered, game.remembered, (all) => all.map(rememberedButton));
  markChosen();
  const proposal = players.length > 1 && mode !== "practice" && !game.demo;
  show(byId("players"), [players, tokens_to_win, proposal], () => [players.map((player) => playerRow(player, game)), proposal && h("li", {}, proposalButton())]);
  show(byId("settings"), { variant, mode, started, tokens_to_win }, (chosen) => settings(chosen, done));
}

export function showOffer(offer) {
  const resume = () => post(`/api/records/${offer.id}/resume`);
  const again = async () => (await resume()) && post("api/new-game");
  show(byId("offer"), offer, () =>
    offer?.players.length > 0 &&
      h(
        "div",
        { class: "card row" },
        h("p", {}, h("b", {}, offer.started ? "Your last game. " : "Last time. "), `${offer.started ? offer.headline : offer.players.join(", ")}.`),
        offer.started && !offer.finished && h("button", { class: "go", onclick: resume }, "Resume that game"),
        h("button", { onclick: again }, "New game, same players"),
      ),
  );
}

export function showAdvice({ ready, advice, facts, ring, lasting }, editing) {
  const all = editing ? advice : advice.slice(0, lasting ? 1 : 0);
  const box = byId("advice");
  if (!box.firstChild) box.append(h("div", {}), h("details", {}, h("summary", {}, "Camera check"), h("ul", {})));
  box.hidden = !all.length && !(editing && ready);
  box.className = `card ${ready ? "ready" : ""}`;
  show(box.firstChild, [editing && ready && ring.length, all], ([tiles]) => [
    tiles && h("p", {}, h("b", {}, `✓ I can see all ${tiles} tiles.`)),
    all.map((text) => h("p", {}, h("b", {}, "⚠ "), text)),
  ]);
  box.lastChild.hidden = !editing;
  show(box.querySelector("ul"), facts, () => facts.map((fact) => h("li", {}, fact)));
}
