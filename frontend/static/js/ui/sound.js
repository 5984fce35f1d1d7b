/** Quiet sounds, made on the spot so that there is nothing to download. */

import { isOn } from "./settings.js";

/** Each sound's notes, in hertz. */
const TUNES = {
  mine: [440],
  theirs: [330],
  refused: [150],
  start: [392, 523],
  win: [523, 659, 784],
  best: [784, 988, 1175, 1568],
  fame: [523, 523, 659, 784, 1047],
  draw: [392, 392],
  lose: [330, 262, 196],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  // Browsers refuse sound, with a warning, until the page has been touched.
  // A browser that cannot say is simply tried.
  if (!isOn("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.06, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}
