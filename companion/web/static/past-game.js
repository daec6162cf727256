// @ts-check
// A look at a past game, which leaves the one on the table alone.

import { dialog, h } from "/dom.js";
import { get } from "/server.js";

/** @typedef {{id: number, headline: string, page: string | null}} PastGame */

/** @param {PastGame} record */
async function showRows({ id, headline }) {
  /** @type {Record<string, unknown>[] | undefined} */
  const rows = (await get(`/api/records/${id}.json`))?.rows;
  if (!rows) return;
  const names = Object.keys(rows[0] ?? {});
  const head = names.map((name) => h("th", { scope: "col" }, name.replaceAll("_", " ")));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      names.map((name) => h("td", {}, String(row[name] ?? ""))),
    ),
  );
  const table = h("table", { class: "rows" }, h("tr", {}, head), body);
  dialog(headline, rows.length ? table : h("p", {}, "No round was played.")).classList.add("wide");
}

/**
 * A game with no page of its own is shown as a table.
 * @param {PastGame} record
 */
export function openButton(record) {
  if (record.page) return h("a", { class: "button", href: record.page }, "Open");
  return h("button", { onclick: () => showRows(record) }, "Open");
}
