// @ts-check
// A tap often arrives twice, and by then the next button lies under the finger.

const DOUBLE_TAP_MS = 400;

let guardedUntil = 0;

/** Ignores taps for a moment. */
export function guard() {
  guardedUntil = performance.now() + DOUBLE_TAP_MS;
  document.body.toggleAttribute("data-guarded", true);
  setTimeout(() => document.body.toggleAttribute("data-guarded", performance.now() < guardedUntil), DOUBLE_TAP_MS + 2);
}

/**
 * @template {unknown[]} T
 * @param {(...values: T) => unknown} act
 * @returns {(...values: T) => void}
 */
export function once(act) {
  return (...values) => {
    if (performance.now() < guardedUntil) return;
    guard();
    act(...values);
  };
}
