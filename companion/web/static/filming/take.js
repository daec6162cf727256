// @ts-check
// One stretch of filming, from an open camera to the companion.

import { openCoder } from "./coders.js";
import { Link } from "./link.js";
import { Pace } from "./pace.js";

const KEY_EVERY_S = 3; // a companion that was started again waits for a key frame

/**
 * @typedef {object} Listener
 * @property {(sent: number, width: number, height: number) => void} report called once a second
 * @property {(why: string) => void} refused
 * @property {() => void} broken
 */

/**
 * Returns the function that ends it.
 * @param {HTMLVideoElement} video
 * @param {string} sender
 * @param {Listener} listener
 */
export async function startTake(video, sender, listener) {
  const pace = new Pace();
  const size = () => {
    const scale = Math.min(1, pace.longSidePx / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => 2 * Math.round((scale * side) / 2));
    return { width, height };
  };
  const coder = await openCoder({ ...size(), bitrate: pace.bitrate }, (shot) => link.send(shot), listener.broken);
  const link = new Link(`/api/camera/film?sender=${sender}&codec=${coder.codec}`, listener.refused);
  // Drawing on a canvas turns the picture upright, which an encoder would leave to a tag.
  const canvas = new OffscreenCanvas(2, 2);
  let [taken, skipped, keyAt] = [0, 0, -Infinity];

  /** @type {VideoFrameRequestCallback} */
  function take(now, { captureTime }) {
    callback = video.requestVideoFrameCallback(take);
    taken += 1;
    if (coder.busy() || !video.videoWidth) {
      skipped += 1;
      return;
    }
    const { width, height } = size();
    const resized = canvas.width !== width || canvas.height !== height;
    if (resized) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false })?.drawImage(video, 0, 0, width, height);
    const takenAt = (captureTime ?? now) / 1000;
    const key = resized || link.needsKey || takenAt - keyAt > KEY_EVERY_S;
    if (key) keyAt = takenAt;
    coder.code(canvas, takenAt, pace.bitrate, key);
  }

  let callback = video.requestVideoFrameCallback(take);
  const clock = setInterval(() => {
    pace.adjust(link.unsentS, skipped / Math.max(taken, 1));
    listener.report(link.delivered, canvas.width, canvas.height);
    taken = skipped = link.delivered = 0;
  }, 1000);

  return () => {
    clearInterval(clock);
    video.cancelVideoFrameCallback(callback);
    coder.close();
    link.drop();
  };
}
