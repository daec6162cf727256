// @ts-check
// A line for each player over the weeks. Each has its name at its end, so colour is never the only cue.

import { svg } from "/dom.js";

/** @typedef {{player: string, weeks: Record<string, number>}} Series Seconds, for the Monday of each week. */

const COLOURS = ["#0b5c63", "#c4221a", "#1546c2", "#9a5b00", "#7a2a9c", "#2d7a1e", "#1b1630", "#b5196e"];
const DASHES = ["none", "9 5", "2 5"];
const MARGIN = { left: 40, right: 92, top: 12, bottom: 28 };
const LINE_HEIGHT_PX = 15;
const DATE_WIDTH_PX = 100;
const NAME_LETTERS = 11;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {number} time */
const dayOf = (time, withYear = false) =>
  new Date(time).toLocaleDateString([], {
    day: "numeric",
    month: "short",
    year: withYear ? "2-digit" : undefined,
    timeZone: "UTC",
  });

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
}

/**
 * Heights as near to those wanted as a line of text allows, and none below `floor`.
 * @param {number[]} wanted
 * @param {number} floor
 */
function apart(wanted, floor) {
  const heights = [...wanted];
  const order = [...wanted.keys()].sort((one, other) => wanted[one] - wanted[other]);
  let above = -Infinity;
  order.forEach((index, place) => {
    const lowest = floor - (order.length - 1 - place) * LINE_HEIGHT_PX;
    heights[index] = Math.min(Math.max(wanted[index], above + LINE_HEIGHT_PX), lowest);
    above = heights[index];
  });
  return heights;
}

/**
 * @param {Series[]} everyone Each has a time in some week.
 * @param {number} width
 */
export function weeklyChart(everyone, width) {
  const lines = everyone.map(({ weeks }) => Object.entries(weeks).map(([day, seconds]) => [Date.parse(day), seconds]));
  const height = Math.max(300, MARGIN.top + MARGIN.bottom + LINE_HEIGHT_PX * everyone.length);
  const [left, right, floor] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const days = lines.flat().map(([day]) => day);
  const [first, last] = [Math.min(...days), Math.max(...days)];
  const slowest = Math.max(1, ...lines.flat().map(([, seconds]) => seconds));
  const step = [1, 2, 5, 10, 20, 60].find((each) => slowest / each <= 6) ?? Math.ceil(slowest / 6);
  const steps = Math.ceil(slowest / step);
  const x = (/** @type {number} */ day) =>
    last > first ? left + ((right - left) * (day - first)) / (last - first) : right;
  const y = (/** @type {number} */ seconds) => floor - ((floor - MARGIN.top) * seconds) / (steps * step);

  const levels = Array.from({ length: steps + 1 }, (_, level) => [
    svg("line", { x1: left, x2: right, y1: y(level * step), y2: y(level * step) }),
    svg("text", { x: left - 8, y: y(level * step), "text-anchor": "end" }, `${level * step} s`),
  ]);
  const weeks = (last - first) / WEEK_MS;
  const every = Math.ceil((weeks * DATE_WIDTH_PX) / (right - left)) || 1;
  const dates = Array.from({ length: Math.floor(weeks / every) + 1 }, (_, tick) => last - tick * every * WEEK_MS).map(
    (day) => svg("text", { x: x(day), y: floor + 18, "text-anchor": "middle" }, dayOf(day, weeks > 40)),
  );
  const nameHeights = apart(
    lines.map((points) => y(points[points.length - 1][1])),
    floor,
  );
  const players = everyone.map(({ player }, index) => {
    const points = lines[index];
    const dots = points.map(([day, seconds]) =>
      svg(
        "circle",
        { cx: x(day), cy: y(seconds), r: weeks > 40 ? 3 : 5 },
        svg("title", {}, `${player}, week of ${dayOf(day, true)}: ${seconds.toFixed(2)} s`),
      ),
    );
    const path = points.map(([day, seconds]) => `${x(day)},${y(seconds)}`).join(" ");
    const end = x(points[points.length - 1][0]);
    return svg(
      "g",
      { color: COLOURS[index % COLOURS.length] },
      svg("polyline", { points: path, "stroke-dasharray": DASHES[index % DASHES.length] }),
      dots,
      svg("text", { class: "name", x: end + 10, y: nameHeights[index] }, shortened(player)),
    );
  });
  const label = "Each player's time over the weeks. The CSV has the figures.";
  return svg(
    "svg",
    { class: "weeks", width, height, role: "img", "aria-label": label },
    svg("g", { class: "axis" }, levels, dates),
    players,
  );
}
