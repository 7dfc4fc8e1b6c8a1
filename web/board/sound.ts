// The snap of a piece on wood: a few tones that die away at once, so there is no file to load.
const TONES: [hertz: number, volume: number, seconds: number][] = [
  [620, 0.25, 0.07],
  [1480, 0.2, 0.045],
  [2900, 0.12, 0.02],
];

let audio: AudioContext | undefined;

export function playMoveSound(): void {
  // Until the user has touched the page a browser would hold the sounds back, and play them all at once later.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => undefined);
  const now = audio.currentTime;
  for (const [frequency, volume, seconds] of TONES) {
    const [tone, fader] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    fader.gain.setValueAtTime(volume, now).exponentialRampToValueAtTime(0.001, now + seconds);
    tone.connect(fader).connect(audio.destination);
    tone.start(now);
    tone.stop(now + seconds);
  }
}
