// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). We cannot use `crypto.subtle`, because a page that is served without TLS
// does not have it.

const primes: number[] = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((prime) => n % prime !== 0)) primes.push(n);
}

const fractionBits = (root: number): number => Math.floor((root % 1) * 2 ** 32);
const roundConstants = primes.map((prime) => fractionBits(Math.cbrt(prime)));
const initialState = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));

const blockLength = 64;
const rotated = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));

function padded(message: Uint8Array): DataView {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / blockLength) * blockLength);
  bytes.set([...message, 0x80]);
  const view = new DataView(bytes.buffer);
  view.setBigUint64(bytes.length - 8, BigInt(message.length * 8));
  return view;
}

function schedule(message: DataView, start: number): number[] {
  const words = Array.from({ length: 16 }, (_, i) => message.getInt32(start + 4 * i));
  const back = (count: number): number => words.at(-count) ?? 0;
  while (words.length < roundConstants.length) {
    const early = rotated(back(15), 7) ^ rotated(back(15), 18) ^ (back(15) >>> 3);
    const late = rotated(back(2), 17) ^ rotated(back(2), 19) ^ (back(2) >>> 10);
    words.push((back(16) + early + back(7) + late) | 0);
  }
  return words;
}

function compressionRound([a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0]: number[], input: number): number[] {
  const first = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g)) + input;
  const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
  return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
}

export function sha256(message: Uint8Array): Uint8Array {
  const blocks = padded(message);
  let state = initialState;
  for (let start = 0; start < blocks.byteLength; start += blockLength) {
    const after = schedule(blocks, start).reduce(
      (now, word, i) => compressionRound(now, word + (roundConstants[i] ?? 0)),
      state,
    );
    state = state.map((word, i) => (word + (after[i] ?? 0)) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** The key must be at most one block (64 bytes) long. A seed has 32 bytes. */
export function hmac(key: Uint8Array, message: Uint8Array): Uint8Array {
  const keyed = (pad: number, rest: Uint8Array): Uint8Array =>
    Uint8Array.from([...Array.from({ length: blockLength }, (_, i) => (key[i] ?? 0) ^ pad), ...rest]);
  const inner = sha256(keyed(0x36, message));
  return sha256(keyed(0x5c, inner));
}

export const hex = (bytes: Uint8Array): string => Array.from(bytes, (n) => n.toString(16).padStart(2, "0")).join("");
