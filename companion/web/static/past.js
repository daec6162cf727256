// Past games, each with its charts, its exports and a way to delete it.

import { askFirst, byId, h } from "/dom.js";
import { resumeButton } from "/parts.js";
import { openButton } from "/past-game.js";
import { call, get } from "/server.js";

const list = byId("games");

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

function chart({ title, values, unit }) {
  const top = Math.max(...Object.values(values).flat(), 1);
  const whole = Object.values(values).flat().every(Number.isInteger);
  const share = (value) => `${(100 * value) / top}%`;
  const line = ([label, numbers]) => {
    const dots = numbers.length > 1 && numbers.map((value) => h("i", { style: `left: ${share(value)}` }));
    const bar = numbers.length > 0 && h("b", { style: `width: ${share(median(numbers))}` });
    const figure = numbers.length ? `${median(numbers).toFixed(whole ? 0 : 2)} ${unit}` : "–";
    return h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, h("div", {}, bar, dots)), h("td", {}, figure));
  };
  return h("table", { class: "chart" }, h("caption", {}, title), Object.entries(values).map(line));
}

function gameCard(record) {
  const address = `/api/records/${record.id}`;
  const when = new Date(1000 * record.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => (await call("DELETE", address)) && location.reload();
  const confirmRemove = () => askFirst("Delete this game and its replays?", "Delete for ever", remove);
  return h(
    "article",
    { class: record.running ? "card stack running" : "card stack" },
    record.running && h("p", {}, h("b", {}, "▶ On the table now")),
    h("p", { class: "hint" }, [`Game ${record.id}`, record.title, when, record.players.join(", ")].filter(Boolean).join(" · ")),
    h("h2", {}, record.headline),
    h("div", { class: "charts" }, record.charts.map(chart)),
    h(
      "div",
      { class: "row" },
      !record.damaged && [
        record.running ? h("a", { class: "button go", href: `/${record.kind}/` }, "Back to the game") : !record.finished && resumeButton(record),
        record.begun && openButton(record),
        h("a", { class: "button quiet", href: `${address}.csv` }, "Export CSV"),
        h("a", { class: "button quiet", href: `${address}.json` }, "Export JSON"),
      ],
      !record.running && h("button", { class: "quiet", onclick: confirmRemove }, "Delete"),
    ),
  );
}

async function addGames(skip) {
  const page = await get(`/api/records?skip=${skip}`);
  if (!page) return;
  list.append(...page.games.map(gameCard));
  const listed = skip + page.games.length;
  const more = h("button", { onclick: () => addGames(listed).then(() => more.remove()) }, "Older games");
  if (listed < page.total) list.append(more);
  if (!page.total) list.append(h("p", { class: "card" }, "No games yet. They are kept here, on this computer only."));
}

addGames(0);
