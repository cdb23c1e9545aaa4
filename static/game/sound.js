// A tile's clack: a short burst of noise, rung through a filter.

import { switchedOn } from "./page.js";

let audio;

export function clack(loudness = 1) {
  if (!switchedOn("sound") || !navigator.userActivation?.hasBeenActive || document.hidden) return;
  audio ??= new AudioContext();
  audio.resume();
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.07, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    samples[i] = (Math.random() * 2 - 1) * loudness * Math.exp((-9 * i) / samples.length);
  }
  const knock = new AudioBufferSourceNode(audio, { buffer });
  const frequency = 1300 + Math.random() * 400;
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2.5 });
  knock.connect(body).connect(audio.destination);
  knock.start();
}
