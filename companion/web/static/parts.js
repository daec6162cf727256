// Controls that several pages have.

import { askFirst, h } from "/dom.js";
import { post } from "/server.js";

export function kitLinks(game, words = "Download the kit:", only = "") {
  const link = (paper, label) => h("a", { class: "button quiet", href: `/${game}/kit.pdf?paper=${paper}${only && `&only=${only}`}` }, label);
  return h("p", { class: "row" }, words, link("a4", "A4"), link("letter", "Letter"), !only && h("a", { class: "button quiet", href: `/print.html?game=${game}` }, "Choose what to print"));
}

/** `record` is an entry of /api/records. */
export function resumeButton(record) {
  const resume = async () => {
    if (await post(`/api/records/${record.id}/resume`)) location.href = `/${record.kind}/`;
  };
  const ask = () => askFirst("Put the running game aside? It stays in Past games.", "Resume the older game", resume);
  return h("button", { onclick: record.replaces ? ask : resume }, "Resume");
}
