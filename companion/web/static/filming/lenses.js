// @ts-check
// A phone's cameras. Asked only for one at the back, Android may give the wide or the long lens.

const CHOSEN = "lens";
const SHARP = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };

// Android's browsers make these names themselves, in English whatever the phone's language.
const ANDROID_BACK = /^camera2? (\d+), facing back/i;

/**
 * Android numbers its lenses, and the main one comes first. Other names are translated, and tell nothing.
 * There the browser's own choice stands: Safari opens the main lens, alone or as the 1× of a group.
 * @param {MediaDeviceInfo[]} lenses
 * @returns {MediaDeviceInfo | undefined}
 */
function mainLens(lenses) {
  /** @param {MediaDeviceInfo} lens */
  const number = ({ label }) => Number(label.match(ANDROID_BACK)?.[1]);
  return lenses.filter(({ label }) => ANDROID_BACK.test(label)).sort((one, other) => number(one) - number(other))[0];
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
