// What is drawn over a picture of the table. A `table` has a size, a ring and perhaps a chase.

import { svg } from "/dom.js";
import { artAddress } from "./pieces.js";

const STEP_MS = 170;
const SLOW_STEP_MS = 650; // at a vent or a room, where something happens

const points = (corners) => corners.map((corner) => corner.join(",")).join(" ");
const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
const centre = ({ ring }) => [0, 1].map((axis) => ring.reduce((sum, { at }) => sum + at[axis], 0) / ring.length);
const tileSide = ({ ring, size }) => (ring.length ? distance(ring[0].corners[0], ring[0].corners[1]) : size[1] / 12);

/** A layer in the table's own pixels. Its lines and letters scale with the tiles. */
export function layer(table, ...children) {
  return svg("svg", { viewBox: `0 0 ${table.size.join(" ")}`, class: "marks", style: `--tile: ${tileSide(table)}px` }, children);
}

/** Just the ring, as large as it can be, in a square. */
export function ringView(round) {
  const corners = round.ring.flatMap((place) => place.corners);
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis]))));
  const side = 1.12 * Math.max(high[0] - low[0], high[1] - low[1]);
  return `${(low[0] + high[0] - side) / 2} ${(low[1] + high[1] - side) / 2} ${side} ${side}`;
}

export function outlines(ring, dice) {
  return [
    ring.map(({ tile, corners }) => svg("polygon", { points: points(corners), class: tile ? "found" : "lacking" })),
    dice.map((corners) => svg("polygon", { points: points(corners), class: "found" })),
  ];
}

function picture(piece, [x, y], side) {
  return svg("image", { href: artAddress(piece), x: x - side / 2, y: y - side / 2, width: side, height: side });
}

/** The ring in the kit's art, for a round that has no picture. */
export function drawnRing(table) {
  return table.ring.map(({ tile, at }) => tile && picture(tile, at, 1.15 * tileSide(table)));
}

/** A place beside a tile, towards the middle of the ring by that many tiles. */
function inside(table, index, tiles) {
  const { at } = table.ring[index];
  const middle = centre(table);
  const share = (tiles * tileSide(table)) / distance(at, middle);
  return at.map((value, axis) => value + share * (middle[axis] - value));
}

function label([x, y], text) {
  // Twice, since the edge of one font's letters would cover those of the next.
  return [svg("text", { x, y, class: "edge", "aria-hidden": "true" }, text), svg("text", { x, y }, text)];
}

export function tileNumbers(table) {
  return table.ring.map((_, index) => label(inside(table, index, 1), index + 1));
}

export function answerMark(table) {
  const answer = table.ring[table.chase?.index];
  if (!answer) return null;
  const circle = (look) => svg("circle", { cx: answer.at[0], cy: answer.at[1], r: 0.85 * tileSide(table), class: look });
  return svg("g", { class: "answer" }, circle("edge"), circle("line"));
}

export const SIGNS = { wins: "★", right: "✓", wrong: "✗", unsure: "?", idle: "" };

/** A round's hands, each with the `look` of what became of it. The players' word goes before the camera's. */
export function judgedHands({ hands, verdict, winner, payers, void: struck }) {
  const lookOf = ({ player, right, wins }) => {
    if (right === null) return "idle";
    if (wins || player === winner) return "wins";
    if (payers.includes(player)) return "wrong";
    return right && verdict !== "unclear" && !struck ? "right" : "unsure";
  };
  return hands.map((hand) => ({ ...hand, look: lookOf(hand) }));
}

/** Each of some judged hands with its player, at the wrist, so that no mark is on a finger. */
export function handMarks(table, hands) {
  const line = 0.75 * tileSide(table);
  const middle = centre(table);
  const within = (value, margin, side) => Math.min(Math.max(value, margin), side - margin);
  const taken = [];
  return hands.map(({ player, look, at: tip, fingers = [] }) => {
    const at = fingers[0]?.[0] ?? tip;
    const halfWidth = 0.3 * line * (player.length + 2);
    const beside = at[0] + Math.sign(at[0] - tip[0] || at[0] - middle[0]) * (halfWidth + line);
    const place = [within(beside, halfWidth, table.size[0]), within(at[1], line, table.size[1])];
    while (taken.some(([x, y]) => Math.abs(x - place[0]) < 2 * halfWidth && Math.abs(y - place[1]) < 0.9 * line)) {
      place[1] += at[1] < middle[1] ? line : -line;
    }
    taken.push(place);
    return svg(
      "g",
      { class: `hand ${look}` },
      svg("polyline", { points: points([at, place]) }),
      svg("circle", { cx: at[0], cy: at[1], r: line / 5 }),
      label(place, `${SIGNS[look]} ${player}`.trim()),
    );
  });
}

/** A ring round every tile of that name. */
export function tileMarks(table, tile) {
  const circle = ([cx, cy], look) => svg("circle", { cx, cy, r: 0.85 * tileSide(table), class: look });
  return table.ring.map((place) => place.tile === tile && svg("g", { class: "answer" }, circle(place.at, "edge"), circle(place.at, "line")));
}

/** Each name inside the ring, on the side of its seat. */
export function seatMarks(table, seats) {
  const middle = centre(table);
  const reach = 0.55 * Math.min(...table.ring.map(({ at }) => distance(at, middle)));
  const place = (turn) => [middle[0] + reach * Math.sin(turn), middle[1] - reach * Math.cos(turn)];
  return seats.map(({ name, oclock }) => oclock !== null && label(place((oclock * Math.PI) / 6), name));
}

/** The true chase, and in red the tile that a player slapped and, if it is known, their way there. */
export function slipMarks(table, slapped, slip) {
  const both = (shape, attributes) => ["edge", "line"].map((look) => svg(shape, { ...attributes, class: look }));
  const ring = (index) => both("circle", { cx: table.ring[index].at[0], cy: table.ring[index].at[1], r: 0.85 * tileSide(table) });
  const chase = chaseMarks(table);
  chase.goTo(table.chase.path.length - 1);
  const laps = table.chase.path.length / table.ring.length;
  const astray = (slip?.astray ?? []).map((index, step) => inside(table, index, 2 + 0.45 * (laps + step / table.ring.length)));
  const way = astray.length > 0 && both("polyline", { points: points([table.ring[slip.index].at, ...astray, inside(table, slapped, 0.85)]) });
  return [
    chase.element,
    slapped !== null && svg("g", { class: "off" }, way, ring(slapped)),
    way && svg("g", { class: "missed" }, ring(slip.index)),
  ];
}

/** {element, goTo(step), run()}: the trail inside the ring, and the amoeba that runs along it. */
export function chaseMarks(table) {
  const { path } = table.chase;
  const places = path.map(({ index }, step) => inside(table, index, 1.3 + (0.45 * step) / table.ring.length));
  const trail = svg("g", {});
  const runner = svg("g", { class: "runner" });
  const element = svg("g", { class: "chase" }, trail, runner);

  function goTo(step) {
    const last = step === path.length - 1;
    const segments = (look) =>
      path.slice(1, step + 1).map(({ move }, from) => {
        const hidden = move === "in-vent" || move === "leave-vent";
        return svg("polyline", { points: points(places.slice(from, from + 2)), class: `${look} ${hidden ? "vented" : ""}` });
      });
    const [cx, cy] = table.ring[path[step].index].at;
    const current = svg("circle", { cx, cy, r: 0.85 * tileSide(table), class: "found" });
    trail.replaceChildren(...segments("edge"), ...segments("line"), (last && answerMark(table)) || current);
    const side = tileSide(table);
    runner.replaceChildren(svg("circle", { r: 0.58 * side }), picture(`bare-${path[step].wanted}`, [0, 0], 0.9 * side));
    runner.style.translate = `${places[step][0]}px ${places[step][1]}px`;
    runner.dataset.move = path[step].move;
  }

  function run(step = 0) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) step = path.length - 1;
    goTo(step);
    if (step === path.length - 1) return;
    const plain = ["pass", "in-vent"].includes(path[step].move);
    setTimeout(() => element.isConnected && run(step + 1), plain ? STEP_MS : SLOW_STEP_MS);
  }
  return { element, goTo, run };
}
