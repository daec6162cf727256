// Before a game: pick the keepers and the difficulty, add the family's cards, or resume.

import { h } from "/dom.js";
import { kitLinks, resumeButton } from "/parts.js";
import { call, get, post } from "/server.js";
import { art, box, stats } from "./box.js";

const DIFFICULTIES = { easy: "Easy", normal: "Normal", hard: "Hard" };

function characterChoice(character) {
  return h(
    "label",
    { class: "character" },
    h("input", { type: "checkbox", name: "keeper", value: character.id }),
    art(`avatar:${character.id}`),
    h("span", { class: "words" }, h("b", {}, character.name), h("i", {}, character.flavour), stats(character)),
  );
}

function difficultyChoice([value, label]) {
  return h("label", {}, h("input", { type: "radio", name: "difficulty", value, checked: value === "normal" }), label);
}

function ownCards(fileName) {
  const send = async ({ target }) => {
    const [file] = target.files;
    await post(
      `api/cards?name=${encodeURIComponent(file.name)}`,
      new Blob([file], { type: "application/octet-stream" }),
    );
    target.value = ""; // so that the same file can be chosen again, once it is mended
  };
  if (!fileName)
    return h("label", { class: "row" }, "Add your own cards:", h("input", { type: "file", onchange: send }));
  const drop = h("button", { class: "quiet", onclick: () => call("DELETE", "api/cards") }, "Leave them out");
  return h("p", { class: "row" }, `With the cards in ${fileName}.`, drop);
}

function unfinishedGame() {
  const place = h("div", { class: "card row spread unfinished", hidden: true });
  get("/api/records?kind=terrorarium&count=1").then((reply) => {
    const [last] = reply?.games ?? [];
    if (!last || last.finished) return;
    place.append(h("p", {}, `${last.players.join(", ")}. ${last.headline}.`), resumeButton(last));
    place.hidden = false;
  });
  return place;
}

export function lobby({ characters, card_file }, appRollsSwitch) {
  const start = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    post("api/start", { keepers: form.getAll("keeper"), difficulty: form.get("difficulty") });
  };
  return [
    unfinishedGame(),
    h(
      "form",
      { class: "card stack", onsubmit: start },
      h("h2", {}, "Who is on duty this week?"),
      h("p", {}, `The monsters keep getting out. Keep ${box.tourists_to_win} tourists alive for ${box.rounds} rounds, and you all win.`),
      h("p", { class: "hint" }, `Pick ${box.keepers.join(" to ")} keepers. One person may run several.`),
      h("div", { class: "characters" }, characters.map(characterChoice)),
      h(
        "div",
        { class: "row choices", role: "radiogroup", "aria-label": "Difficulty" },
        Object.entries(DIFFICULTIES).map(difficultyChoice),
      ),
      appRollsSwitch,
      h("button", { class: "go big" }, "Open the park"),
    ),
    h("div", { class: "card row spread" }, kitLinks("terrorarium"), ownCards(card_file)),
  ];
}
