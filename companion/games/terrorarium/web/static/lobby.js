// Before a game: pick the keepers and the difficulty, add the family's cards, or resume.

import { h } from "/dom.js";
import { kitLinks, resumeButton } from "/parts.js";
import { call, get, post } from "/server.js";
import { art, box, stats } from "./box.js";
import { helpChoice } from "./help.js";

const DIFFICULTIES = { easy: "Easy", normal: "Normal", hard: "Hard" };
const LENGTHS = {
  [box.days.weekend]: `A long weekend of ${box.days.weekend} days, for a first game`,
  [box.days.week]: `The whole week of ${box.days.week}`,
};
const FIRST_GAME = { difficulty: "easy", days: box.days.weekend, help: "all" };

// The browser offers what was chosen for its last game.
const storedAs = (choice) => `terrorarium-${choice}`;
let ticked = new URLSearchParams(Object.entries(FIRST_GAME).map(([choice, first]) => [choice, localStorage.getItem(storedAs(choice)) ?? first]));

function characterChoice(character) {
  return h(
    "label",
    { class: "character" },
    h("input", { type: "checkbox", name: "keeper", value: character.id, checked: ticked.getAll("keeper").includes(character.id) }),
    art(`avatar:${character.id}`),
    h("span", { class: "words" }, h("b", {}, character.name), h("i", {}, character.flavour), stats(character)),
  );
}

function radios(name, title, choices) {
  const radio = ([value, label]) => h("label", {}, h("input", { type: "radio", name, value, checked: ticked.get(name) === value }), label);
  return h("div", { class: "row choices", role: "radiogroup", "aria-label": title }, Object.entries(choices).map(radio));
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
    return h("label", { class: "row" }, "Add your own cards:", h("input", { type: "file", onchange: send }), h("a", { href: "api/example-cards.toml" }, "An example"));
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

export function lobby({ characters, card_file, mistake }) {
  const onchange = ({ currentTarget }) => (ticked = new FormData(currentTarget));
  const start = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    post("api/start", { keepers: form.getAll("keeper"), difficulty: form.get("difficulty"), days: Number(form.get("days")), help: form.get("help") });
    for (const choice of Object.keys(FIRST_GAME)) localStorage.setItem(storedAs(choice), form.get(choice));
  };
  return [
    unfinishedGame(),
    h(
      "form",
      { class: "card stack", onsubmit: start, onchange },
      h("h2", {}, "Who is on duty?"),
      h("p", {}, `The monsters keep getting out. Keep enough tourists alive, and you all win. Pick ${box.keepers.join(" to ")} keepers: one person may run several.`),
      h("div", { class: "characters" }, characters.map(characterChoice)),
      radios("days", "Length", LENGTHS),
      h("div", { class: "row spread" }, radios("difficulty", "Difficulty", DIFFICULTIES), helpChoice(ticked.get("help"))),
      h("button", { class: "go big" }, "Open the park"),
    ),
    h("div", { class: "card row spread" }, kitLinks("terrorarium"), ownCards(card_file), mistake ? h("p", { class: "mistake" }, mistake) : null),
  ];
}
