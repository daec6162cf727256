// @ts-check
// Film first, argue later: a video goes to the companion, its people get names, and the summary opens.

import { askFirst, h, show } from "/dom.js";
import { call, get, post } from "/server.js";
import { goalChoice, rules } from "./pieces.js";

const ASK_EVERY_MS = 500;
const LIMIT = `${rules.max_video_bytes / 1e9} GB`;

/** @typedef {{oclock: number, pictured: boolean}} Person */
/** @typedef {{stage: string, share?: number | null, message?: string | null, rounds?: number, people?: Person[], games?: number[]}} Job */

const card = /** @type {HTMLElement} */ (document.getElementById("film"));
const bar = /** @type {HTMLProgressElement} */ (h("progress", { "aria-label": "Progress" }));
/** @type {XMLHttpRequest | null} */
let upload = null;
/** @type {string | null} */
let refusal = null;

/** @param {File | undefined} file */
function sendVideo(file) {
  if (!file || upload) return;
  refusal = file.size > rules.max_video_bytes ? `That video is larger than ${LIMIT}. Cut it in two.` : null;
  if (refusal) return;
  // Unlike fetch, this tells how much has been sent.
  const request = new XMLHttpRequest();
  request.open("POST", `api/film/video?name=${encodeURIComponent(file.name.slice(0, 200))}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / total;
  };
  request.onload = request.onerror = () => {
    if (request.status !== 200) refusal = request.response?.error ?? "The video did not arrive. Try again.";
  };
  request.onloadend = () => {
    upload = null;
  };
  upload = request;
  request.send(file);
}

function cancelButton() {
  const onclick = () => {
    upload?.abort();
    post("api/film/stop");
  };
  return h("button", { type: "button", onclick }, "Cancel");
}

function discardButton() {
  const discard = () => call("DELETE", "api/film");
  const onclick = () => askFirst("Throw away the rounds of this video?", "Throw them away", discard);
  return h("button", { type: "button", onclick }, "Throw these rounds away");
}

/**
 * Enter goes on to the next name, and from the last one to the button.
 * @param {KeyboardEvent} event
 */
function onEnter(event) {
  const { key, isComposing, target } = event;
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const stops = /** @type {HTMLElement[]} */ ([...card.querySelectorAll("input, button.go")]);
  stops[stops.indexOf(target) + 1].focus();
}

/** @param {number[]} games */
const summaryAddress = (games) => `api/summary.html?${games.map((game) => `game=${game}`).join("&")}`;

/** @param {Job} job */
function choosing({ stage, message, games = [] }) {
  const field = /** @type {HTMLInputElement} */ (h("input", { type: "file", accept: "video/*", hidden: true }));
  field.onchange = () => {
    sendVideo(field.files?.[0]);
    field.value = "";
  };
  const trouble = refusal ?? (stage === "refused" && message);
  return [
    h("h2", {}, "Film first, argue later"),
    trouble && h("p", { class: "refusal", role: "alert" }, trouble),
    h(
      "div",
      { class: "drop" },
      h("h3", {}, "Drop a video of your game here"),
      h("button", { class: "go big", onclick: () => field.click() }, "Choose a video"),
      field,
      h(
        "p",
        { class: "hint" },
        `Film from above, with the whole ring in view. It may take up to ${LIMIT}, and stays on this computer.`,
      ),
    ),
    games.length > 0 && h("a", { class: "button", href: summaryAddress(games) }, "The summary of the last video"),
  ];
}

/** @param {Job} job */
function waiting({ stage, rounds }) {
  const title = stage === "arriving" ? "Copying the video…" : "Watching the video…";
  const found =
    stage === "watching" && `Rounds so far: ${rounds}. You can leave this page and come back. Cancel keeps them.`;
  return [
    h("h2", {}, title),
    bar,
    h("div", { class: "row spread" }, h("p", { role: "status" }, found), cancelButton()),
  ];
}

/** @param {Job} job */
function naming({ people = [], rounds, message }) {
  /** @param {string} label */
  const nameField = (label) =>
    h("input", { "aria-label": label, placeholder: label, maxlength: rules.max_name_letters, autocomplete: "off" });
  const portraits = people.map(({ oclock, pictured }, place) =>
    h(
      "label",
      {},
      pictured ? h("img", { src: `api/film/people/${place}.jpg`, alt: "" }) : `The arm from ${oclock} o'clock`,
      nameField(`Whose is hand ${place + 1}?`),
    ),
  );
  const list = h("div", { class: "people" }, portraits);
  const addPlayer = () => list.appendChild(h("label", {}, nameField("Another player"))).focus();
  const goal = goalChoice(rules.tokens_to_win);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const names = [...list.querySelectorAll("input")].map((field) => field.value);
    const stored = await post("api/film/names", { names, tokens_to_win: Number(goal.value) });
    if (stored) location.href = summaryAddress(stored.games);
  }
  return [
    h("h2", {}, `Rounds found: ${rounds}. Who is who?`),
    message && h("p", { class: "refusal" }, message),
    h(
      "p",
      {},
      "Tap a picture, and type whose the ringed hand is. Leave out anyone who only watched. If two pictures are of one person, give both the same name.",
    ),
    h(
      "form",
      { class: "stack", onsubmit, onkeydown: onEnter },
      list,
      h(
        "div",
        { class: "row" },
        h("button", { type: "button", onclick: addPlayer }, "Add a player who is not shown"),
        goal,
      ),
      h("div", { class: "row spread" }, h("button", { class: "go big" }, "Show the game"), discardButton()),
    ),
  ];
}

async function refresh() {
  /** @type {Job | null} */
  const job = upload ? { stage: "arriving" } : await get("api/film");
  if (job) {
    if (job.share != null) bar.value = job.share;
    else if (!upload) bar.removeAttribute("value");
    const build = job.stage === "naming" ? naming : ["arriving", "watching"].includes(job.stage) ? waiting : choosing;
    show(card, [job.stage, job.rounds, job.message, refusal], () => build(job));
  }
  setTimeout(refresh, ASK_EVERY_MS);
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  sendVideo(event.dataTransfer?.files[0]);
});
refresh();
