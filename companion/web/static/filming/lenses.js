// @ts-check
// A phone's cameras. Asked only for one at the back, Android may give the wide or the long lens.

const CHOSEN = "lens";
const SHARP = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };

/** @param {MediaDeviceInfo} lens */
function facesAway(lens) {
  const facing = /** @type {InputDeviceInfo} */ (lens).getCapabilities?.().facingMode;
  return facing?.length ? facing.includes("environment") : /back|rear/i.test(lens.label);
}

/**
 * Android numbers its lenses, and the main one comes first. On an iPhone it has the shortest name in any language.
 * @param {MediaDeviceInfo[]} lenses
 */
export function mainLens(lenses) {
  /** @param {MediaDeviceInfo} lens */
  const rank = ({ label }) => Number(label.match(/^camera2? (\d+)/i)?.[1] ?? label.length);
  return lenses.filter(facesAway).sort((one, other) => rank(one) - rank(other))[0];
}

/** @param {string} label */
export function chooseLens(label) {
  localStorage.setItem(CHOSEN, label);
}

/** Opens the lens that was chosen, or else the main one. Lenses have names only once a camera is open. */
export async function openLens() {
  const devices = navigator.mediaDevices;
  let stream = await devices.getUserMedia({ video: { ...SHARP, facingMode: "environment" } });
  const lenses = (await devices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const wanted = lenses.find(({ label }) => label === localStorage.getItem(CHOSEN)) ?? mainLens(lenses);
  if (wanted && wanted.label !== stream.getVideoTracks()[0].label) {
    stream.getVideoTracks()[0].stop(); // most phones open one lens at a time
    stream = await devices.getUserMedia({ video: { ...SHARP, deviceId: { exact: wanted.deviceId } } });
  }
  return { stream, labels: lenses.map(({ label }) => label) };
}
