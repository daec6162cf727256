// @ts-check
// The phone's camera page. Once started, it films until it is stopped: through a reload and a locked screen too.

import { stayAwake } from "/awake.js";
import { h } from "/dom.js";
import { chooseLens, openLens } from "./lenses.js";
import { startTake } from "./take.js";

const SENDER = "sender"; // in the tab's storage for as long as this phone is meant to film
const REOPEN_MS = 1000;
const ASKING = "Waiting for the camera. Allow it if the phone asks.";
const ASKING_MS = 2000; // guessed; a camera that is already allowed opens sooner
const SILENT_SECONDS = 3; // a stall is over sooner
/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "The camera was not allowed. Tap the icon beside the address, allow the camera, and start again.",
  NotFoundError: "This device has no camera.",
};

const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
const toggle = /** @type {HTMLButtonElement} */ (document.getElementById("toggle"));
const lens = /** @type {HTMLSelectElement} */ (document.getElementById("lens"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const tap = /** @type {HTMLElement} */ (document.getElementById("tap"));
let endTake = () => {};
let turn = Promise.resolve();
let silentSeconds = 0;

/** Brings the camera in line with what is wanted. Calls wait for each other, so that two never hold the camera. */
function restart() {
  toggle.textContent = sessionStorage.getItem(SENDER) ? "Stop" : "Start filming";
  turn = turn.then(film).catch((error) => {
    if (error.name in REFUSALS) return stop(REFUSALS[error.name]);
    status.textContent = "The camera does not open. Close other apps that use it. Still trying…";
    setTimeout(restart, REOPEN_MS);
  });
}

/** @param {string} why */
function stop(why) {
  sessionStorage.removeItem(SENDER);
  status.textContent = why;
  restart();
}

async function film() {
  endTake();
  for (const track of video.srcObject instanceof MediaStream ? video.srcObject.getTracks() : []) track.stop();
  const sender = sessionStorage.getItem(SENDER);
  if (!sender || document.hidden) return;
  // An iPhone asks again after a reload, or a minute with the camera off.
  const asking = setTimeout(() => status.replaceChildren(ASKING), ASKING_MS);
  const { stream, labels } = await openLens().finally(() => clearTimeout(asking));
  const [track] = stream.getVideoTracks();
  const broken = () => setTimeout(restart, REOPEN_MS);
  track.onended = broken;
  lens.replaceChildren(...labels.map((label) => h("option", { value: label, selected: label === track.label }, label)));
  lens.parentElement?.toggleAttribute("hidden", labels.length < 2);
  video.srcObject = stream;
  await video.play();
  endTake = await startTake(video, sender, { report, refused: stop, broken });
}

/** @type {import("./take.js").Listener["report"]} */
function report(sent, width, height) {
  silentSeconds = sent ? 0 : silentSeconds + 1;
  if (!sessionStorage.getItem(SENDER)) return;
  if (sent) status.textContent = `Sending ${sent} pictures a second, at ${width}×${height}.`;
  else if (silentSeconds >= SILENT_SECONDS) status.textContent = "The laptop does not answer. Still trying…";
}

toggle.onclick = ({ detail }) => {
  if (detail > 1) return; // the second of a double tap
  if (sessionStorage.getItem(SENDER)) return stop("Stopped.");
  if (!navigator.mediaDevices || !video.requestVideoFrameCallback || !window.OffscreenCanvas) {
    return stop("This browser cannot send live pictures from here. Update it, or take a photo instead.");
  }
  sessionStorage.setItem(SENDER, crypto.randomUUID());
  restart();
};
lens.onchange = () => {
  chooseLens(lens.value);
  restart();
};
video.onresize = () => video.parentElement?.style.setProperty("--shape", String(video.videoWidth / video.videoHeight));
document.addEventListener("visibilitychange", restart);
toggle.disabled = false; // on a slow Wi-Fi, the button shows before this script has come
stayAwake((needsTap) => tap.toggleAttribute("hidden", !(needsTap && sessionStorage.getItem(SENDER))));
restart();
