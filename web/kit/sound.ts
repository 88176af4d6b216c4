import { language, locale } from "../locales/language.ts";
import { preferences } from "../model/preferences.ts";

let context: AudioContext | undefined;

// Browsers allow sound only after a click or a key press.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, unlockSound, { capture: true });

function unlockSound(): void {
  // On iOS, a page can speak by itself only after it has spoken during a tap.
  if (!context && "speechSynthesis" in window) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  context ??= new AudioContext();
  void context.resume();
}

/** Undefined until the first click or key press. */
export const audioContext = (): AudioContext | undefined => context;

/** Returns an output that rises quickly to `level` and dies away. */
function envelope(audio: AudioContext, start: number, length: number, level: number): GainNode {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(level * preferences.value.volume, start + Math.min(0.02, length / 8));
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  gain.connect(audio.destination);
  return gain;
}

type Note = (audio: AudioContext, now: number) => void;

const tone =
  (frequency: number, delay: number, length: number, level = 0.16): Note =>
  (audio, now) => {
    const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
    oscillator.connect(envelope(audio, now + delay, length, level));
    oscillator.start(now + delay);
    oscillator.stop(now + delay + length);
  };

const noise =
  (frequency: number, delay: number, length: number, level: number, sharpness: number): Note =>
  (audio, now) => {
    const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
    const source = new AudioBufferSourceNode(audio, { buffer });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: sharpness });
    source.connect(filter).connect(envelope(audio, now + delay, length, level));
    source.start(now + delay);
  };

const clack = (delay: number, frequency: number): Note => noise(frequency, delay, 0.05, 1.6, 9);

const sounds = {
  chip: [clack(0, 3300), clack(0.045, 4200)],
  chips: [0, 0.05, 0.09, 0.15, 0.19].map((delay, i) => clack(delay, 3000 + 350 * (i % 3))),
  card: [noise(2400, 0, 0.22, 0.3, 0.8), noise(900, 0.42, 0.06, 0.5, 1.5)],
  shuffle: Array.from({ length: 18 }, (_, i) => noise(1800 + 40 * i, i * 0.045, 0.05, 0.3, 1.2)),
  dice: [0.32, 0.36, 0.5, 0.56, 0.65, 0.71, 0.76].map((delay, i) =>
    noise(1500 + 260 * (i % 3), delay, 0.06, 1.5 - 0.15 * i, 5),
  ),
  tick: [tone(1320, 0, 0.07, 0.1)],
  open: [tone(659, 0, 0.3), tone(988, 0.11, 0.45)],
  close: [tone(587, 0, 0.3), tone(392, 0.14, 0.5)],
  win: [523, 659, 784, 1047, 1319].map((frequency, i) => tone(frequency, i * 0.085, 0.6)),
  bonus: [392, 523, 659, 784, 659, 784, 1047].map((frequency, i) => tone(frequency, i * 0.11, 0.35)),
  jackpot: [523, 659, 784, 1047, 784, 1047, 1319, 1568, 2093].map((frequency, i) => tone(frequency, i * 0.13, 0.9)),
  refusal: [tone(196, 0, 0.12, 0.22), tone(165, 0.11, 0.2, 0.22)],
  message: [tone(1175, 0, 0.16, 0.07)],
} satisfies Record<string, Note[]>;

export function playSound(sound: keyof typeof sounds): void {
  if (context?.state !== "running" || !preferences.value.sounds || document.hidden) return;
  for (const note of sounds[sound]) note(context, context.currentTime);
}

/**
 * Returns a voice for the current language. It uses only local voices, because the others send the text to their
 * vendor.
 */
export function dealersVoice(): SpeechSynthesisVoice | undefined {
  const all = "speechSynthesis" in window ? speechSynthesis.getVoices() : [];
  const voices = all.filter((voice) => voice.localService && voice.lang.startsWith(language()));
  // Without a region, the language's usual one counts. For Chinese, that picks Mandarin and not Cantonese.
  const { language: code, region } = new Intl.Locale(locale()).maximize();
  return voices.find((each) => each.lang === `${code}-${region}`) ?? voices[0];
}

// Some browsers start to load their voices only when they are first asked for them.
dealersVoice();

/** Speaks as the automatic dealer. */
export function speak(text: string): void {
  const voice = dealersVoice();
  if (!voice || !preferences.value.voice || document.hidden) return;
  const line = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  line.volume = preferences.value.volume;
  speechSynthesis.cancel();
  speechSynthesis.speak(line);
}
