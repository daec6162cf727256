// Makes JPEGs off the page's thread, where a browser would do so only in idle moments.

const QUALITY = 0.8;
const canvas = new OffscreenCanvas(1, 1);

onmessage = async ({ data: { picture, takenAt } }) => {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    Object.assign(canvas, { width: picture.width, height: picture.height });
  }
  canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0);
  picture.close();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY }).catch(() => null);
  postMessage({ jpeg, takenAt });
};
