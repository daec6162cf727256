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
const JPEG_QUALITY = 0.6;

/**
 * @param {(shot: Shot) => void} output
 * @param {() => void} failed the system has taken the encoder away, as it does from a locked phone
 * @returns {Promise<Coder>}
 */
export async function openCoder(output, failed) {
  for (const { name, config } of window.VideoEncoder ? VIDEO_CODECS : []) {
    const { supported } = await VideoEncoder.isConfigSupported({ ...config, ...LIVE, width: 1920, height: 1080 });
    if (supported) return videoCoder(name, { ...config, ...LIVE }, output, failed);
  }
  return jpegCoder(output);
}

/** @type {(codec: string, config: {codec: string}, output: (shot: Shot) => void, failed: () => void) => Coder} */
function videoCoder(codec, config, output, failed) {
  const encoder = new VideoEncoder({
    output(chunk) {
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
    },
    close: () => encoder.state !== "closed" && encoder.close(),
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
