// @ts-check
// Compresses frames: as video where the browser can, which takes a tenth of the bits, and else as JPEGs.

/** @typedef {{takenAt: number, key: boolean, data: Blob}} Shot */
/**
 * @typedef {object} Coder
 * @property {string} codec its name to the companion
 * @property {() => boolean} busy
 * @property {(canvas: OffscreenCanvas, takenAt: number, bitrate: number, key: boolean) => void} code
 * @property {() => void} close
 */

const VIDEO_CODECS = [
  { name: "h264", config: { codec: "avc1.42E028", avc: { format: /** @type {const} */ ("annexb") } } },
  { name: "vp8", config: { codec: "vp8" } },
];
const LIVE = { latencyMode: /** @type {const} */ ("realtime"), framerate: 30 };
const MOST_QUEUED = 3; // frames; with more, the next is skipped, so that the phone never falls behind
const FIRST_OUTPUT_MS = 8000; // guessed; an encoder that is silent for so long has failed
const JPEG_QUALITY = 0.6;

/** @type {Set<string>} */
const dropped = new Set();
// The system takes the encoder from a locked phone, which is no fault of the encoder's.
document.addEventListener("visibilitychange", () => dropped.clear());

/**
 * The best coder that has not failed. Some encoders take 1920×1080, and not the same picture upright.
 * @param {{width: number, height: number, bitrate: number}} format
 * @param {(shot: Shot) => void} output
 * @param {() => void} failed
 * @returns {Promise<Coder>}
 */
export async function openCoder(format, output, failed) {
  for (const { name, config } of window.VideoEncoder ? VIDEO_CODECS : []) {
    if (dropped.has(name)) continue;
    const answer = await VideoEncoder.isConfigSupported({ ...config, ...LIVE, ...format }).catch(() => null);
    if (!answer?.supported) continue;
    return videoCoder(name, { ...config, ...LIVE }, output, () => {
      dropped.add(name);
      failed();
    });
  }
  return jpegCoder(output);
}

/** @type {(codec: string, config: {codec: string}, output: (shot: Shot) => void, failed: () => void) => Coder} */
function videoCoder(codec, config, output, failed) {
  /** @type {number | undefined} */
  let firstOutputDue;
  const encoder = new VideoEncoder({
    output(chunk) {
      clearTimeout(firstOutputDue);
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      output({ takenAt: chunk.timestamp / 1e6, key: chunk.type === "key", data: new Blob([bytes]) });
    },
    error: failed,
  });
  let configured = "";
  return {
    codec,
    busy: () => encoder.state === "closed" || encoder.encodeQueueSize >= MOST_QUEUED,
    code(canvas, takenAt, bitrate, keyFrame) {
      const format = { width: canvas.width, height: canvas.height, bitrate };
      if (JSON.stringify(format) !== configured) encoder.configure({ ...config, ...format });
      configured = JSON.stringify(format);
      const frame = new VideoFrame(canvas, { timestamp: Math.round(1e6 * takenAt) });
      encoder.encode(frame, { keyFrame });
      frame.close();
      firstOutputDue ??= setTimeout(failed, FIRST_OUTPUT_MS);
    },
    close() {
      clearTimeout(firstOutputDue);
      if (encoder.state !== "closed") encoder.close();
    },
  };
}

/** @type {(output: (shot: Shot) => void) => Coder} */
function jpegCoder(output) {
  let [busy, affordableAt] = [false, 0];
  return {
    codec: "mjpeg",
    busy: () => busy || performance.now() < affordableAt,
    async code(canvas, takenAt, bitrate) {
      const startedAt = performance.now();
      busy = true;
      const data = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY }).catch(() => null);
      busy = false;
      if (!data) return;
      affordableAt = startedAt + (8000 * data.size) / bitrate;
      output({ takenAt, key: true, data });
    },
    close() {},
  };
}
