// The home page: choose a game, or go on with the last one.

import { byId, h } from "/dom.js";
import { kitLinks, resumeButton } from "/parts.js";
import { get } from "/server.js";

/** A game may list its other pages in a links.json beside its index.html. */
async function otherPages(name) {
  const links = Object.entries((await get(`/${name}/links.json`, () => {})) ?? {});
  return links.length > 0 && h("p", { class: "row" }, links.map(([words, href]) => h("a", { class: "button quiet", href }, words)));
}

async function gameCard({ name, title, blurb, cover, kit }) {
  const last = (await get(`/api/records?kind=${name}&count=3`))?.games.find(({ begun }) => begun);
  const unfinished = last && !last.finished;
  const pictures = cover.map((piece) => h("img", { src: `/${name}/art/${piece}.png`, alt: "" }));
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "cover" }, pictures),
    h("h2", {}, title),
    h("p", {}, blurb),
    h("a", { class: "button go big", href: `/${name}/` }, `Play ${title}`),
    unfinished && h("div", { class: "row spread unfinished" }, h("p", {}, last.headline), resumeButton(last)),
    kitLinks(name, kit.essentials && "essentials"),
    await otherPages(name),
  );
}

const games = (await get("/api/games")) ?? [];
byId("games").append(...(await Promise.all(games.map(gameCard))));
