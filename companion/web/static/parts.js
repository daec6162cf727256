// Controls that several pages have.

import { askFirst, h } from "/dom.js";
import { post } from "/server.js";

/** The pages that a first game needs, in one tap. `only` is empty for a game whose first needs them all. */
export function kitLinks(game, only = "essentials") {
  const link = (paper, label) => h("a", { class: "button quiet", href: `/${game}/kit.pdf?paper=${paper}&only=${only}` }, label);
  return h("p", { class: "row" }, "Print a first game:", link("a4", "A4"), link("letter", "Letter"), h("a", { class: "button quiet", href: `/print.html?game=${game}` }, "Choose what to print"));
}

/** `record` is an entry of /api/records. */
export function resumeButton(record) {
  const resume = async () => {
    if (await post(`/api/records/${record.id}/resume`)) location.href = `/${record.kind}/`;
  };
  const ask = () => askFirst("Put the running game aside? It stays in Past games.", "Resume the older game", resume);
  return h("button", { onclick: record.replaces ? ask : resume }, "Resume");
}
