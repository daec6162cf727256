// A chime and the browser's voice.

import { h } from "/dom.js";

const SETTINGS = ["voice", "chime", "off"];
const TUNES_HZ = { won: [523, 659, 784], champion: [523, 659, 784, 1047, 784, 1047], other: [392, 330] };
const NOTE_S = 0.11;

let audio = null;
let spoken = false;
const setting = () => localStorage.getItem("sound") ?? SETTINGS[0];

// A browser plays nothing until the page has been tapped, and iOS speaks only after a first speak() inside a tap.
function wake() {
  audio ??= new AudioContext();
  audio.resume();
  if (!spoken) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  spoken = true;
}
for (const tap of ["click", "keydown"]) addEventListener(tap, wake, { capture: true });
window.speechSynthesis?.getVoices(); // the first call only starts to load them

export function soundButton() {
  const label = () => `Sound: ${setting()}`;
  const onclick = ({ target }) => {
    localStorage.setItem("sound", SETTINGS[(SETTINGS.indexOf(setting()) + 1) % SETTINGS.length]);
    target.textContent = label();
  };
  return h("button", { class: "quiet", onclick }, label());
}

export function announce(tune, words) {
  if (setting() === "off") return;
  if (audio) TUNES_HZ[tune].forEach((pitch, place) => note(pitch, audio.currentTime + place * NOTE_S));
  // Some voices run on a server, and the players' names must not leave this computer.
  const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  if (setting() !== "voice" || !voices?.length) return;
  const voice = voices.find((each) => each.default) ?? voices[0];
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
}

function note(frequency, at) {
  const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 3 * NOTE_S);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 3 * NOTE_S);
}
