// A round's clip in slow motion, frame by frame, with each hand on a timeline.

import { h, show, svg } from "/dom.js";
import { answerMark, drawnRing, handMarks, judgedHands, layer, SIGNS, tileNumbers } from "./marks.js";
import { seconds } from "./wording.js";

const SPEEDS = { "¼ speed": 0.25, "⅒ speed": 0.1, "Full speed": 1 };
const BEFORE_S = 0.7;
const AFTER_S = 1.2;
const ROUNDING_S = 0.002;

/** {element, numberTiles(on)}. A round whose clip is gone is shown in the kit's art. */
export function roundPlayer(seen, clipAddress) {
  const round = { ...seen, hands: judgedHands(seen) };
  const overlay = svg("svg", { class: "overlay" });
  const picture = h("div", { class: "picture", style: `--shape: ${round.size[0] / round.size[1]}` }, overlay);
  let [numbered, hands] = [false, round.hands];

  function mark(down = hands) {
    hands = down;
    show(overlay, [numbered, hands], () =>
      layer(round, !round.clip && drawnRing(round), answerMark(round), numbered ? tileNumbers(round) : handMarks(round, hands)),
    );
  }
  const numberTiles = (on) => {
    numbered = on;
    mark();
  };
  const below = round.clip ? controls(round, picture, clipAddress, mark) : h("p", { class: "hint" }, "This round's clip is not kept.");
  mark();
  return { element: h("div", { class: "stack player" }, picture, below), numberTiles };
}

function controls(round, picture, clipAddress, mark) {
  const { times, start } = round.clip;
  const frameAt = (time) => Math.max(0, times.findLastIndex((each) => start + each <= time + ROUNDING_S));
  const landings = round.hands.length ? round.hands.map((hand) => hand.landed_at) : [round.rolled_at, Infinity];
  const close = [frameAt(landings[0] - BEFORE_S), frameAt(landings.at(-1) + AFTER_S)];
  let [first, last] = close;
  let frame = first;

  const video = h("video", { src: clipAddress, playsinline: true, preload: "auto", "aria-label": "The replay" });
  const slider = h("input", { type: "range", "aria-label": "Frame", oninput: () => goTo(Number(slider.value)) });
  const clock = h("output", { "aria-live": "off" });
  const play = h("button", { class: "go", onclick: toggle }, "Play");
  const speed = h("select", { "aria-label": "Speed", onchange: setSpeed }, Object.keys(SPEEDS).map((name) => h("option", {}, name)));
  const whole = h("input", { type: "checkbox", onchange: setRange });
  const marks = h("input", { type: "checkbox", checked: true, onchange: () => picture.classList.toggle("bare", !marks.checked) });
  const lanes = h("div", { class: "lanes" });
  const share = (time) => `${(100 * (Math.min(Math.max(frameAt(time), first), last) - first)) / Math.max(1, last - first)}%`;

  function setSpeed() {
    video.defaultPlaybackRate = video.playbackRate = SPEEDS[speed.value];
  }

  function setRange() {
    [first, last] = whole.checked ? [0, times.length - 1] : close;
    Object.assign(slider, { min: first, max: last });
    lanes.replaceChildren(...round.hands.map(lane));
    goTo(first);
  }

  function lane({ player, look, landed_at, left_by }) {
    const sign = SIGNS[look] || "·";
    const bar = h("i", { class: look, style: `left: ${share(landed_at)}; right: calc(100% - ${share(left_by ?? Infinity)})` });
    const name = h("span", {}, `${sign} `, h("bdi", {}, player), " ", h("small", {}, seconds(landed_at - round.rolled_at)));
    const what = { wins: "the right tile", right: "the right tile", unsure: "a tile, perhaps", wrong: "a wrong tile", idle: "a tile, with no claim" }[look];
    return h("button", { "aria-label": `${player} lands on ${what}`, onclick: () => goTo(frameAt(landed_at)) }, name, h("div", {}, bar));
  }

  function showFrame(number) {
    const now = start + times[(frame = number)];
    slider.value = frame;
    clock.value = `${(now - round.rolled_at).toFixed(3)} s`;
    lanes.style.setProperty("--now", share(now));
    mark(round.hands.filter((hand) => frameAt(hand.landed_at) <= frame && now < (hand.left_by ?? Infinity)));
  }

  function goTo(number) {
    video.pause();
    showFrame(Math.min(Math.max(number, first), last));
    video.currentTime = times[frame] + ROUNDING_S; // just inside the frame, never on its edge
  }

  function toggle() {
    if (!video.paused) return goTo(frame);
    if (frame >= last) goTo(first);
    video.play().catch(() => {});
  }

  function follow() {
    if (video.paused || !video.isConnected) return;
    const number = frameAt(start + video.currentTime);
    if (number >= last) return goTo(last);
    showFrame(number);
    requestAnimationFrame(follow);
  }

  video.muted = true;
  video.onplay = video.onpause = () => {
    play.textContent = video.paused ? "Play" : "Pause";
    follow();
  };
  video.onended = () => goTo(last);
  picture.prepend(video);
  setSpeed();
  setRange();
  const step = (label, sign, by) => h("button", { "aria-label": label, "data-repeats": true, onclick: () => goTo(frame + by) }, sign);
  return [
    h("div", { class: "row" }, step("Back one frame", "‹", -1), play, step("On one frame", "›", 1), speed, h("label", {}, whole, "Whole round"), h("label", {}, marks, "Marks")),
    h("div", { class: "timeline" }, h("div", { class: "scrubber" }, clock, slider), lanes),
  ];
}
