// The park, drawn in the board's own millimetres: the pieces, the last moves, and the spaces that can be chosen.

import { svg } from "/dom.js";
import { artUrl, box, countOf } from "./box.js";

const HEADER_MM = 15; // a space's number and name stay in view
const ARROW_GAP_MM = 30;

const placeOf = (number) => box.board.spaces[number - 1];
const rect = ([x, y, width, height], attributes) => svg("rect", { x, y, width, height, rx: 5, ...attributes });

function centreOf(number) {
  const [x, y, width, height] = placeOf(number).box;
  return [x + width / 2, y + height / 2];
}

/** In a piece's own units, of which 100 span it. */
function badge(kind, x, y, text) {
  const shape =
    kind === "appetite" ? svg("rect", { x: -17, y: -17, width: 34, height: 34, rx: 4 }) : svg("circle", { r: 20 });
  return svg("g", { class: `badge ${kind}`, transform: `translate(${x} ${y})` }, shape, svg("text", { y: 10 }, text));
}

const picture = (piece) => svg("image", { href: artUrl(piece), width: 100, height: 100 });

function keeperPiece({ id }, chosen) {
  return [
    svg("circle", { class: id === chosen ? "ring chosen" : "ring", cx: 50, cy: 50, r: 48 }),
    picture(`avatar:${id}`),
  ];
}

function monsterPiece({ id, strength, appetite }) {
  return [picture(`monster:${id}`), badge("strength", 18, 84, strength), badge("appetite", 82, 84, appetite)];
}

function touristPiece(count) {
  return [picture(count > 2 ? "tourists:3" : "tourists:1"), badge("count", 80, 82, count)];
}

/** Lays the pieces out in the grid that shows them largest. */
function packed(pieces, [left, top, width, height]) {
  const sizeWith = (columns) => Math.min(width / columns, height / Math.ceil(pieces.length / columns), 48);
  const columns = pieces.map((_, index) => index + 1).reduce((best, n) => (sizeWith(n) > sizeWith(best) ? n : best), 1);
  const size = sizeWith(columns);
  const rows = Math.ceil(pieces.length / columns);
  return pieces.map((piece, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, pieces.length - row * columns);
    const x = left + (width - inRow * size) / 2 + (index % columns) * size;
    const y = top + (height - rows * size) / 2 + row * size;
    return svg("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, piece);
  });
}

const belowHeader = ([x, y, width, height]) => [x + 1, y + HEADER_MM, width - 2, height - HEADER_MM - 2];

export function inWords({ number, tourists, monsters, at_risk }, keepers) {
  const contents = [
    ...keepers.filter(({ space }) => space === number).map(({ name }) => name),
    ...monsters.map(({ name, strength, appetite }) => `${name} (strength ${strength}, eats ${appetite})`),
    tourists > 0 && countOf(tourists, "tourist"),
    at_risk > 0 && `${at_risk} about to be eaten`,
  ];
  return `${number}, ${placeOf(number).name}: ${contents.filter(Boolean).join(", ") || "empty"}`;
}

function warning([x, y, width], text) {
  return svg(
    "g",
    { class: "warning", transform: `translate(${x + width - 24} ${y + 7})` },
    svg("rect", { x: -27, y: -9, width: 54, height: 17, rx: 8 }),
    svg("text", { y: 3.5 }, text),
  );
}

function space(content, { keepers, chosen, lit, fights }, onSpace) {
  const { number, tourists, monsters, at_risk } = content;
  const area = placeOf(number).box;
  const pieces = [
    ...keepers.filter((keeper) => keeper.space === number).map((keeper) => keeperPiece(keeper, chosen)),
    ...monsters.map(monsterPiece),
    ...(tourists ? [touristPiece(tourists)] : []),
  ];
  const state = lit.includes(number) ? "lit" : lit.length ? "unlit" : "";
  return svg(
    "g",
    { class: `space ${state}`, "data-space": number, role: "img", onclick: () => onSpace(number) },
    svg("title", {}, inWords(content, keepers)),
    rect(area, { class: "ground" }),
    svg("g", { transform: `translate(${area[0] + 6.5} ${area[1] + 7}) scale(0.42)` }, badge("number", 0, 0, number)),
    packed(pieces, belowHeader(area)),
    at_risk > 0 && warning(area, `eats ${at_risk}!`),
    fights.includes(number) && svg("g", { class: "fight", transform: `translate(0 ${area[3] - 8})` }, warning(area, "fight!")),
  );
}

function arrow([from, to]) {
  const [[x1, y1], [x2, y2]] = [centreOf(from), centreOf(to)];
  const end = Math.hypot(x2 - x1, y2 - y1) - ARROW_GAP_MM;
  const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const d = `M ${ARROW_GAP_MM} 8 H ${end - 9} v -3 l 9 5 l -9 5 v -3 H ${ARROW_GAP_MM} Z`; // beside the path's rune
  return svg("path", { class: "arrow", d, transform: `translate(${x1} ${y1}) rotate(${turn})` });
}

function parkingLot(keepers) {
  const parked = keepers.filter(({ back_in }) => back_in).map((keeper) => keeperPiece(keeper));
  return packed(parked, belowHeader(box.board.parking));
}

function roundTrack({ round, rounds }) {
  const [left, top, width, height] = box.board.track;
  const days = rounds / box.rounds_a_day;
  const step = width / days;
  const dots = Array.from({ length: rounds }, (_, index) => {
    const x = left + step * (Math.floor(index / box.rounds_a_day) + 0.5);
    const y = top + 33 + 21 * (index % box.rounds_a_day);
    const when = index + 1 < round ? "past" : index + 1 === round ? "now" : "";
    return svg(
      "g",
      { class: when, transform: `translate(${x} ${y})` },
      svg("circle", { r: 9.5 }),
      svg("text", { y: 3.5 }, index + 1),
    );
  });
  const title = round ? `Day ${Math.ceil(round / box.rounds_a_day)} of ${days}` : `${days} days ahead`;
  return svg(
    "g",
    { class: "track", "aria-hidden": "true" },
    rect([left, top, width, height]),
    svg("text", { class: "title", x: left + width / 2, y: top + 17 }, title),
    dots,
  );
}

export function board(scene, onSpace) {
  const [width, height] = box.board.size;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The park" },
    svg("image", { href: artUrl("board"), width, height }),
    roundTrack(scene),
    parkingLot(scene.keepers),
    scene.spaces.map((content) => space(content, scene, onSpace)),
    scene.arrows.map(arrow),
  );
}
