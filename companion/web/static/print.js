// @ts-check
// The printing page: choose what a kit should have, see its pages, and download it.

import { h } from "/dom.js";
import { get } from "/server.js";

/**
 * @typedef {Record<string, string>} Words
 * @typedef {{essentials: string, sizes: Words, dice_mm: number[], names: number, parts: Words, spares: Words,
 *   older_formats: Words}} Menu
 * @typedef {{name: string, title: string, kit: Menu}} Game
 */

const TYPING_PAUSE_MS = 250;
const LETTER_REGIONS = ["US", "CA", "MX", "PH"];

const form = /** @type {HTMLFormElement} */ (document.getElementById("choices"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const pages = /** @type {HTMLElement} */ (document.getElementById("pages"));
const download = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));

/** @type {Game[]} */
const games = (await get("/api/games")) ?? [];
const linked = new URLSearchParams(location.search); // the choices that a link to this page has made
let game = games.find(({ name }) => name === linked.get("game")) ?? games[0];
let paper = LETTER_REGIONS.includes(new Intl.Locale(navigator.language).region ?? "") ? "letter" : "a4";
let latestRequest = 0;

/** @param {string} legend @param {string} name @param {string[][]} options @param {string} chosen */
function radios(legend, name, options, chosen = options[0]?.[0]) {
  const short = options.every(([, words]) => words.length <= 16);
  const labels = options.map(([value, words]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), words),
  );
  return options.length > 1 && h("fieldset", { class: short && "row" }, h("legend", {}, legend), labels);
}

/** @param {string} name @param {string} value @param {unknown} label */
const tick = (name, value, label) =>
  h("label", {}, h("input", { type: "checkbox", name, value, checked: linked.getAll(name).includes(value) }), label);

/** @param {Menu} menu */
function spares(menu) {
  const parts = Object.entries(menu.parts).map(([part, words]) => tick("only", part, words));
  const pieces = Object.entries(menu.spares).map(([piece, alt]) =>
    tick("only", piece, h("img", { src: `/${game.name}/art/${piece}.png`, alt, loading: "lazy" })),
  );
  return h(
    "fieldset",
    { id: "spares" },
    h("legend", {}, "Which spares?"),
    h("div", { class: "row" }, parts),
    h("div", { class: "spares" }, pieces),
    Object.entries(menu.older_formats).map(([format, words]) => tick("kit_format", format, words)),
  );
}

function buildForm() {
  const menu = game.kit;
  const titles = games.map(({ name, title }) => [name, title]);
  const papers = Object.entries({ a4: "A4", letter: "Letter" });
  const amounts = [
    ...(menu.essentials ? [["essentials", `A first game: ${menu.essentials}`]] : []),
    ["all", "The whole kit"],
    ...(Object.keys(menu.parts).length ? [["spares", "Spares only"]] : []),
  ];
  const dice = [["", "Paper, to fold"], ...menu.dice_mm.map((mm) => [String(mm), `Stickers, ${mm} mm`])];
  const names = h("textarea", { name: "names", rows: 3, "aria-label": "Names", placeholder: "One on each line" });
  const controls = [
    radios("Game", "game", titles, game.name),
    radios("Paper", "paper", papers, paper),
    radios("What to print", "amount", amounts, linked.has("only") ? "spares" : (linked.get("amount") ?? undefined)),
    spares(menu),
    radios("Size", "size", Object.entries(menu.sizes)),
    radios("Dice", "dice_mm", dice, linked.get("dice_mm") ?? undefined),
    menu.names > 0 && h("fieldset", {}, h("legend", {}, "Names for player cards, if you like"), names),
    "backs" in menu.parts && tick("backs", "true", "Add backs for the cards. They take a lot of ink"),
    tick("calibration", "true", "Add the calibration sheet. It is mostly black, and seldom needed"),
  ];
  form.replaceChildren(...controls.filter(Boolean));
}

function query() {
  const spareChoices = /** @type {HTMLFieldSetElement} */ (document.getElementById("spares"));
  const amount = new FormData(form).get("amount");
  spareChoices.hidden = spareChoices.disabled = amount !== "spares";
  const chosen = new FormData(form);
  const asked = new URLSearchParams();
  for (const key of ["paper", "only", "size", "dice_mm", "kit_format", "calibration", "backs"]) {
    for (const value of chosen.getAll(key).filter(Boolean)) asked.append(key, String(value));
  }
  if (amount === "essentials") asked.append("only", amount);
  const names = String(chosen.get("names") ?? "").split(/[\n,]/);
  for (const name of names.filter((each) => each.trim())) asked.append("name", name);
  if (amount !== "all" && asked.has("name")) asked.append("only", "player-cards");
  for (const extra of ["calibration", "backs"]) {
    if (amount === "spares" && asked.has(extra)) asked.append("only", extra);
  }
  return amount === "spares" && !asked.has("only") ? null : asked;
}

/** @param {string} words @param {string[]} previews */
function showKit(words, previews = []) {
  count.textContent = words;
  download.hidden = !previews.length;
  pages.replaceChildren(...previews.map((src, index) => h("img", { src, alt: `Page ${index + 1}`, loading: "lazy" })));
}

async function refresh() {
  const request = ++latestRequest;
  const asked = query();
  if (!asked) return showKit("Tick what you have lost.");
  download.href = `/${game.name}/kit.pdf?${asked}`;
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  if (request !== latestRequest) return;
  /** @type {typeof showKit} */
  const showIfLatest = (words, previews) => {
    if (request === latestRequest) showKit(words, previews);
  };
  /** @type {{pages: number, previews: string[]} | null} */
  const kit = await get(`/${game.name}/kit.json?${asked}`, showIfLatest);
  if (kit) showIfLatest(`${kit.pages} page${kit.pages === 1 ? "" : "s"}`, kit.previews);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  const chosen = new FormData(form);
  const other = games.find(({ name }) => name === chosen.get("game") && name !== game.name);
  paper = String(chosen.get("paper"));
  if (other) {
    game = other;
    for (const choice of [...linked.keys()]) linked.delete(choice);
    buildForm();
    /** @type {HTMLElement | null} */ (form.querySelector("input:checked"))?.focus();
  }
  refresh();
});
if (game) {
  buildForm();
  refresh();
}
