// The table's sounds, made in code, and its vibration.

import { paced } from "./motion.js";
import { switchedOn } from "./page.js";

let audio;

// Browsers start audio only from within a gesture. A drag ends with no click.
for (const type of ["click", "keydown", "pointerup", "touchend"]) {
  addEventListener(type, (event) => {
    if (!event.isTrusted || !switchedOn("sound")) return;
    audio ??= new AudioContext();
    audio.resume();
  }, { capture: true });
}

const heard = () => audio && switchedOn("sound") && !document.hidden;

/** A short burst of noise, rung through a filter. */
function rap(frequency, loudness, delay = 0) {
  if (!heard()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.08, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    samples[i] = (Math.random() * 2 - 1) * loudness * Math.exp((-9 * i) / samples.length);
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2.5 })).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/** Times are in seconds. */
export function tone(frequency, delay, length, loudness = 0.12) {
  if (heard()) sound(frequency, delay, length, loudness);
}

/** Calls a player to a table, and so sounds even out of view, if the browser allows it. */
export function ring() {
  if (!switchedOn("sound")) return;
  audio ??= new AudioContext();
  [659, 880, 1319].forEach((frequency, index) => sound(frequency, index * 0.1, 0.4, 0.15));
}

function sound(frequency, delay, length, loudness) {
  const start = audio.currentTime + delay;
  const [wave, level] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
  level.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(level).connect(audio.destination);
  wave.start(start);
  wave.stop(start + length);
}

export function vibrate(pattern) {
  if (heard() && paced(1)) navigator.vibrate?.(pattern);
}

export const clack = () => rap(1300 + Math.random() * 400, 1);
export const slide = () => rap(2400 + Math.random() * 900, 0.25);

export function knock() {
  [0, 0.14].forEach((delay) => rap(320, 4, delay));
  vibrate([15, 120, 15]);
}

export function chime() {
  [880, 1319].forEach((frequency, index) => tone(frequency, 0.05 + index * 0.08, 0.25, 0.07));
  vibrate(20);
}
