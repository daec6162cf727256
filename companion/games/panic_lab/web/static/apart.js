// @ts-check
// Neighbours with long names would cover each other at the picture's edge, so some step towards its middle.

const STEP_PX = 4;
const MAX_STEPS = 60; // a quarter of a small picture

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * Earlier children keep their places.
 * @param {HTMLElement} area
 */
export function keepApart(area) {
  const { top, height } = area.getBoundingClientRect();
  /** @type {DOMRect[]} */
  const placed = [];
  for (const seat of /** @type {Iterable<HTMLElement>} */ (area.children)) {
    seat.style.marginTop = "0";
    const box = seat.getBoundingClientRect();
    const [from, way] = [box.y, box.y < top + height / 2 ? STEP_PX : -STEP_PX];
    for (let step = 0; step < MAX_STEPS && placed.some((other) => overlap(box, other)); step++) box.y += way;
    seat.style.marginTop = `${box.y - from}px`;
    placed.push(box);
  }
}
