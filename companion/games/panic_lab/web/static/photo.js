// One photo in, the answer and its chase out.

import { byId, h, svg } from "/dom.js";
import { post } from "/server.js";
import { chaseMarks, handMarks, layer, outlines } from "./marks.js";
import { dice, tileInWords } from "./pieces.js";

function answer(table) {
  const chase = table.chase && chaseMarks(table);
  const lookOf = (index) => (!chase ? "idle" : index === table.chase.index ? "right" : "wrong");
  const hands = table.hands.map(({ oclock, index, at }) => ({ player: `from ${oclock} o'clock`, look: lookOf(index), at }));
  const picture = h(
    "div",
    { class: "picture", style: `--shape: ${table.size[0] / table.size[1]}; --tallest: 60dvh` },
    h("img", { src: table.picture, alt: "Your photo" }),
    svg("svg", { class: "overlay" }, layer(table, chase ? chase.element : outlines(table.ring, []), handMarks(table, hands))),
  );
  const words = chase
    ? [
        h("h2", {}, `The answer: ${tileInWords(table.ring[table.chase.index].tile)}`),
        dice(table.roll),
        h("ol", { class: "words" }, table.chase.words.map((sentence) => h("li", {}, sentence))),
        h("p", { class: "hint" }, table.warning ?? "A photo cannot show whose hand was first."),
      ]
    : [h("h2", {}, "I could not see"), h("p", {}, table.refusal.reason)];
  byId("answer").replaceChildren(picture, h("section", { class: "card stack" }, words));
  chase?.run();
}

byId("take").onclick = () => byId("photo").click();
byId("photo").onchange = async ({ target }) => {
  const [photo] = target.files;
  if (!photo) return;
  byId("answer").replaceChildren(h("p", { class: "card" }, "Looking…"));
  const table = await post("api/photo", photo);
  target.value = "";
  if (table) answer(table);
  else byId("answer").replaceChildren();
};
