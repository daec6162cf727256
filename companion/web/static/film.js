// Sends this device's camera to the companion, frame by frame.

import { byId } from "/dom.js";
import { stayAwake } from "/server.js";

const MAX_UNDER_WAY = 3; // frames being encoded or sent; one more is dropped, so that we never fall behind
const SEND_TIMEOUT_MS = 3000;
const REPORT_EVERY_MS = 2000;
const SHARP = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };
const QUICK = { ...SHARP, width: { ideal: 1280 }, height: { ideal: 720 } };
const MIN_SHARE_SENT = 0.7; // below it, more frames are worth more than more pixels
const REFUSALS = {
  NotAllowedError: "The camera was not allowed. Tap the icon beside the address, allow the camera, and start again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, and start again.",
};

const video = document.querySelector("video");
const say = (text) => (byId("status").textContent = text);
let stopFilming = null;

async function openCamera() {
  if (!navigator.mediaDevices || !video.requestVideoFrameCallback || !window.OffscreenCanvas) {
    say("This browser cannot send live pictures from here. Update it, or take a photo instead.");
    return null;
  }
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { ...SHARP, facingMode: "environment" } });
  } catch (error) {
    say(REFUSALS[error.name] ?? `The camera did not open: ${error.message}`);
    return null;
  }
}

/** Returns the function that stops it. */
function film(stream) {
  const [track] = stream.getVideoTracks();
  const sender = crypto.randomUUID();
  const encoder = new Worker("/film-encoder.js");
  let [underWay, taken, sent, callback] = [0, 0, 0, 0];

  function take(now, { captureTime }) {
    callback = video.requestVideoFrameCallback(take);
    taken += 1;
    if (underWay >= MAX_UNDER_WAY) return;
    underWay += 1;
    const encode = (picture) => encoder.postMessage({ picture, takenAt: (captureTime ?? now) / 1000 }, [picture]);
    createImageBitmap(video).then(encode, () => (underWay -= 1));
  }

  encoder.onmessage = async ({ data: { jpeg, takenAt } }) => {
    const request = { method: "POST", body: jpeg, signal: AbortSignal.timeout(SEND_TIMEOUT_MS) };
    const reply = await fetch(`/api/camera/frame?sender=${sender}&taken_at=${takenAt}`, request).catch(() => null);
    const refusal = (await reply?.json().catch(() => null))?.error;
    underWay -= 1;
    if (reply?.ok) sent += 1;
    else if (reply?.status === 403 || reply?.status === 409) stop(refusal);
  };

  const reporter = setInterval(() => {
    const rate = Math.ceil((1000 * sent) / REPORT_EVERY_MS);
    if (sent) say(`Sending ${rate} pictures a second, at ${video.videoWidth}×${video.videoHeight}.`);
    else say("The laptop does not answer. Still trying…");
    if (sent && sent < MIN_SHARE_SENT * taken) track.applyConstraints(QUICK).catch(() => {});
    taken = sent = 0;
  }, REPORT_EVERY_MS);

  function stop(why) {
    clearInterval(reporter);
    video.cancelVideoFrameCallback(callback);
    encoder.terminate();
    track.stop();
    stopFilming = null;
    byId("toggle").textContent = "Start filming";
    say(why);
  }

  track.onended = () => stop("The camera was switched off. Start it again.");
  video.srcObject = stream;
  video.play().catch(() => {});
  callback = video.requestVideoFrameCallback(take);
  return stop;
}

byId("toggle").onclick = async ({ target }) => {
  if (stopFilming) return stopFilming("Stopped.");
  target.disabled = true;
  const stream = await openCamera();
  target.disabled = false;
  if (!stream) return;
  stopFilming = film(stream);
  target.textContent = "Stop";
  stayAwake();
};
video.onresize = () => byId("view").style.setProperty("--shape", video.videoWidth / video.videoHeight);
document.addEventListener("visibilitychange", () => stopFilming && video.play().catch(() => {}));
