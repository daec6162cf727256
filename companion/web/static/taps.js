// @ts-check
// A tap often arrives twice, and by then something else may lie under the finger. So every tap leaves an unseen
// shield where it fell, for a moment. Taps elsewhere work at once. Loading this script guards the whole page.
// A control that is meant to be tapped fast, such as a step by one frame, opts out with `data-repeats`.

const DOUBLE_TAP_MS = 500; // the usual limit of a double click on Windows and macOS
const SHIELD_RADIUS_PX = 40; // guessed: a finger that bounces comes down within its own width
const LONGEST_HOLD_MS = 3000; // guessed: after this a tap is a new one, even if the server is still at work
const UNGUARDED = "[data-repeats], textarea, select, video[controls], input:not([type=checkbox], [type=radio])";
const LAST_TAP = "last-tap";

/** @typedef {{at: number, x: number, y: number}} Tap `at` is by `Date.now`, which the next page shares. */

const shield = document.createElement("div");
shield.id = "shield";
shield.onmousedown = (event) => event.preventDefault(); // the focus stays where the first tap put it

let raisedAt = 0;
let awaitedReplies = 0;
let timer = 0;
/** @type {Element | null} */
let lastPressed = null;

/** A modal dialog covers all that is outside it, so the shield moves in and out with dialogs. */
function keepOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (shield.parentElement !== top) top.append(shield);
}
const dialogs = new MutationObserver(keepOnTop);

function lower() {
  dialogs.disconnect();
  shield.remove();
  lastPressed = null;
  document.body.removeAttribute("data-guarded");
}

/** @param {number} delayMs */
function lowerAfter(delayMs) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (awaitedReplies && Date.now() - raisedAt < LONGEST_HOLD_MS) lowerAfter(DOUBLE_TAP_MS);
    else lower();
  }, delayMs);
}

/** @type {(shape: string, at?: number) => void} */
function raise(shape, at = Date.now()) {
  raisedAt = at;
  shield.style.clipPath = shape;
  keepOnTop();
  dialogs.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  document.body.setAttribute("data-guarded", "");
  lowerAfter(at + DOUBLE_TAP_MS - Date.now());
}

/** @param {Tap} tap */
const shieldSpot = ({ at, x, y }) => raise(`circle(${SHIELD_RADIUS_PX}px at ${x}px ${y}px)`, at);

/** Shields the whole page: for when its controls change by themselves, perhaps under a finger on its way down. */
export function guard() {
  raise("none");
}

/**
 * Keeps the shield up until a moment after the reply, since that is when the page changes.
 * @param {Promise<unknown>} reply
 */
export async function shieldUntil(reply) {
  if (!shield.isConnected) return;
  awaitedReplies++;
  await reply;
  awaitedReplies--;
  if (shield.isConnected) lowerAfter(DOUBLE_TAP_MS);
}

/**
 * A key has no place to shield. Its second press is dropped if another control has taken the place of the first.
 * @type {(event: Event, control: Element) => void}
 */
function pressed(event, control) {
  if (lastPressed && !lastPressed.isConnected) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else lastPressed = control;
  raise("circle(0)");
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { key, repeat, target } = event;
  if (key !== "Enter" && key !== " ") lastPressed = null;
  else if (repeat && target instanceof HTMLButtonElement && !target.closest(UNGUARDED)) event.preventDefault();
}

/** @param {MouseEvent} event */
function clicked(event) {
  const { target, detail: taps, clientX: x, clientY: y } = event;
  if (target === shield) return event.stopImmediatePropagation();
  if (!(target instanceof Element) || target.closest(UNGUARDED)) return;
  if (taps) {
    const tap = { at: Date.now(), x, y };
    lastPressed = null;
    shieldSpot(tap);
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
  } else if (target.closest("button")) pressed(event, target);
}

addEventListener("click", clicked, true);
addEventListener("keydown", keyDown, true);
addEventListener("input", () => (lastPressed = null), true);

// The tap that opened this page may still come again.
/** @type {Tap | null} */
const opening = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
if (opening && Math.abs(Date.now() - opening.at) < DOUBLE_TAP_MS) shieldSpot(opening);
