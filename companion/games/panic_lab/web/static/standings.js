// @ts-check
// The standings over a span of dates.

import { h } from "/dom.js";
import { get } from "/server.js";
import { changePlayer } from "./roster.js";
import { weeklyChart } from "./weekly-chart.js";
import { seconds } from "./wording.js";

/** @typedef {import("./weekly-chart.js").Series & {listed: boolean} & Record<string, any>} Standing */

const COUNTS = { games: "Games", games_won: "Games won", rounds_won: "Rounds won", wrong_tiles: "Wrong tiles" };
const TIMES = { median_s: "Usual time", best_s: "Best time" };
const SPANS = { "All time": 0, Today: 1, "7 days": 7, "30 days": 30, "A year": 365 };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [since, until] = /** @type {HTMLInputElement[]} */ ([part("since"), part("until")]);
/** @type {Standing[]} */
let standings = [];
let latestRequest = 0;

/**
 * The first day of a span that ends today, as a date field holds it.
 * @param {number} days
 */
function firstDay(days) {
  const now = new Date();
  const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days + 1));
  return days ? day.toISOString().slice(0, 10) : "";
}

/** @param {string} label @param {number} days */
function spanButton(label, days) {
  const onclick = () => {
    [since.value, until.value] = [firstDay(days), ""];
    load();
  };
  return h("button", { onclick, "data-days": days }, label);
}

/** @param {Standing} standing */
function row(standing) {
  const others = standings.filter((other) => other !== standing).map(({ player }) => player);
  const attributes = { class: "quiet", "aria-label": `Change ${standing.player}` };
  const change = h(
    "button",
    { ...attributes, onclick: () => changePlayer(standing, others, load) },
    standing.player,
    " ✎",
  );
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, change),
    Object.keys(COUNTS).map((column) => h("td", {}, standing[column])),
    Object.keys(TIMES).map((column) => h("td", {}, standing[column] === null ? "–" : seconds(standing[column]))),
  );
}

function showTable() {
  const head = ["Player", ...Object.values({ ...COUNTS, ...TIMES })].map((text) => h("th", { scope: "col" }, text));
  const table = h("table", { class: "figures" }, h("tr", {}, head), standings.map(row));
  part("table").replaceChildren(standings.length ? table : h("p", {}, "Nobody has played Panic Lab here yet."));
}

function showChart() {
  const timed = standings.filter(({ weeks }) => Object.keys(weeks).length);
  const chart = part("chart");
  chart.replaceChildren(
    timed.length ? weeklyChart(timed, chart.clientWidth) : "The camera timed nobody on these days.",
  );
}

async function load() {
  const span = new URLSearchParams([since, until].filter(({ value }) => value).map(({ id, value }) => [id, value]));
  for (const button of part("spans").children) {
    const chosen = !until.value && since.value === firstDay(Number(button.getAttribute("data-days")));
    button.setAttribute("aria-pressed", String(chosen));
  }
  const request = ++latestRequest;
  /** @param {string} reason */
  const refused = (reason) => {
    if (request !== latestRequest) return;
    standings = [];
    part("table").replaceChildren(h("p", { role: "alert" }, reason));
    part("chart").replaceChildren();
  };
  const reply = await get(`api/standings?${span}`, refused);
  if (!reply || request !== latestRequest) return;
  standings = reply;
  part("export").setAttribute("href", `/api/standings.csv?${span}`);
  showTable();
  showChart();
}

part("spans").append(...Object.entries(SPANS).map(([label, days]) => spanButton(label, days)));
for (const field of [since, until]) field.onchange = load;
addEventListener("resize", () => standings.length && showChart());
load();
