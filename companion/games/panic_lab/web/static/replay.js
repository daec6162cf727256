// A round under dispute: its replay, and the players' last word.

import { askFirst, dialog, h, toast } from "/dom.js";
import { post } from "/server.js";
import { exhibits } from "./evidence/exhibits.js";
import { art, dice, ROLL_CHOICES, tileInWords, TILES } from "./pieces.js";
import { roundPlayer } from "./player.js";
import { camerasView, headline, reason } from "./wording.js";

export const roundAddress = (gameId, number) => `/panic-lab/api/games/${gameId}/rounds/${number}`;

function choice(label, options, chosen, wordsOf = (option) => option) {
  return h("select", { "aria-label": label }, options.map((value) => h("option", { value, selected: value === chosen }, wordsOf(value))));
}

/** {element, said()}: who won and who pays, as the players have it. */
function wordForm(round) {
  const names = round.players.map((player) => player.name);
  const winner = choice("Who won", ["", ...names], round.winner ?? "", (name) => name || "Nobody");
  const boxes = names.map((name) => h("input", { type: "checkbox", value: name, checked: round.payers.includes(name) }));
  winner.onchange = () => boxes.forEach((box) => (box.checked &&= box.value !== winner.value));
  const element = [
    h("label", {}, h("b", {}, "Who won?"), winner),
    h("div", { class: "row", role: "group", "aria-label": "On a wrong tile" }, h("b", {}, "On a wrong tile:"), boxes.map((box) => h("label", {}, box, box.value))),
  ];
  return { element, said: () => ({ winner: winner.value || null, payers: boxes.filter((box) => box.checked).map((box) => box.value) }) };
}

/** {element, changed()}: the dice and tiles, if the players have set any differently. */
function correctionForm(round, player, send) {
  const faces = Object.entries(ROLL_CHOICES).map(([what, options]) => choice(what, options, round.roll?.[what], (value) => (what === "lab" ? `${value} lab` : value)));
  const tiles = round.ring.map(({ tile }, index) => choice(`Tile ${index + 1}`, ["", ...TILES], tile ?? "", tileInWords));
  const row = (select, index) => h("label", {}, h("b", {}, index + 1), select.value && art(select.value), select);
  const chosen = () => ({ roll: faces.map((face) => face.value).join(), ring: tiles.map((tile) => tile.value) });
  const asRead = JSON.stringify(chosen());
  const correct = () => send("correct", chosen());
  const onclick = round.overruled || round.void ? () => askFirst("My new verdict will replace your decision on this round.", "Replace our decision", correct) : correct;
  const ontoggle = ({ target }) => {
    player.numberTiles(target.open);
    if (target.open) judge.scrollIntoView({ block: "nearest" });
  };
  const judge = h("button", { class: "go", onclick }, "Judge it again");
  const element = h(
    "details",
    { ontoggle },
    h("summary", {}, "A die or a tile was misread"),
    h("div", { class: "stack" }, h("div", { class: "row" }, faces), h("div", { class: "tiles" }, tiles.map(row)), judge),
  );
  return { element, changed: () => (JSON.stringify(chosen()) === asRead ? null : chosen()) };
}

function fileForm(address, said) {
  const note = h("textarea", { "aria-label": "What happened", placeholder: "What happened?", maxlength: 2000 });
  async function save() {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ ...said(), note: note.value }) };
    const reply = await fetch(`${address}/dispute.zip`, request).catch(() => null);
    if (!reply?.ok) return toast(reply ? (await reply.json()).error : "The file could not be made.");
    const [, name] = reply.headers.get("content-disposition").match(/"(.*)"/);
    h("a", { href: URL.createObjectURL(await reply.blob()), download: name }).click();
  }
  const hint = h("p", { class: "hint" }, "The file holds the clip, the names and your answers above. Nothing is sent anywhere.");
  return [note, h("button", { onclick: save }, "Save this round as a file"), hint];
}

function pinSwitch(address, pinned) {
  const onchange = async ({ target }) => {
    if (!(await post(`${address}/pin`, { on: target.checked }))) target.checked = !target.checked;
  };
  return h("label", {}, h("input", { type: "checkbox", checked: pinned, onchange }), "Pin this clip, so that it is never cleared");
}

export async function openReplay(gameId, number, onChange) {
  const address = roundAddress(gameId, number);
  const round = await post(`${address}/open`);
  if (!round) return;
  const send = async (command, body) => {
    if (!(await post(`${address}/${command}`, body))) return;
    box.close();
    onChange?.();
  };
  const lookClosely = () => {
    const { tabs, stage, release } = exhibits(address, round, [], () => {
      [closer, box].forEach((each) => each.close());
      onChange?.();
    });
    const closer = dialog(`Round ${number}, close up`, h("div", { class: "row" }, tabs), stage);
    closer.classList.add("wide");
    closer.addEventListener("close", release);
  };
  const player = round.by_hand ? null : roundPlayer(round, `${address}/clip.mp4`);
  const correction = player && correctionForm(round, player, send);
  const overrule = () => send("overrule", { ...word.said(), correction: correction?.changed() });
  const word = wordForm(round);
  const changed = !round.by_hand && (round.overruled || round.void || round.corrected);
  const side = h(
    "div",
    { class: "stack" },
    h("p", {}, reason(round)),
    changed && h("p", { class: "hint" }, camerasView(round)),
    (round.finish || round.fines.length > 0) && h("button", { onclick: lookClosely }, "Look closely"),
    round.roll && dice(round.roll),
    word.element,
    h("div", { class: "row" }, h("button", { class: "go", onclick: overrule }, "Overrule"), h("button", { onclick: () => send("void") }, "Void the round")),
    correction?.element,
    round.pinned !== null && pinSwitch(address, round.pinned),
    round.clip && fileForm(address, word.said),
  );
  const box = dialog(`Round ${number}: ${headline(round)}`, player ? h("div", { class: "halves" }, player.element, side) : side);
  box.classList.toggle("wide", Boolean(player));
}
