// SHA-256 for the hook, where loading node:crypto would cost more than all its other work.

const PRIMES = [
  2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109,
  113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239,
  241, 251, 257, 263, 269, 271, 277, 281, 283, 293, 307, 311,
];

/** The standard's constants are the first 32 bits after the point, of the roots of the primes. */
const fractionBits = (root: number): number => ((root % 1) * 2 ** 32) | 0;

export function sha256(text: string): string {
  const length = Buffer.byteLength(text);
  const padded = Buffer.alloc((length + 72) & ~63);
  padded.write(text);
  padded[length] = 0x80;
  const view = new DataView(padded.buffer, padded.byteOffset, padded.length);
  view.setBigUint64(padded.length - 8, BigInt(length * 8));

  const rounds = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
  let state = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) words[i] = view.getInt32(block + i * 4);
      else {
        const x = words[i - 15]!;
        const y = words[i - 2]!;
        const mixX = ((x >>> 7) | (x << 25)) ^ ((x >>> 18) | (x << 14)) ^ (x >>> 3);
        const mixY = ((y >>> 17) | (y << 15)) ^ ((y >>> 19) | (y << 13)) ^ (y >>> 10);
        words[i] = words[i - 16]! + mixX + words[i - 7]! + mixY;
      }
      const mixE = ((e >>> 6) | (e << 26)) ^ ((e >>> 11) | (e << 21)) ^ ((e >>> 25) | (e << 7));
      const mixA = ((a >>> 2) | (a << 30)) ^ ((a >>> 13) | (a << 19)) ^ ((a >>> 22) | (a << 10));
      const sum = (h + mixE + ((e & f) ^ (~e & g)) + rounds[i]! + words[i]!) | 0;
      const majority = (a & b) ^ (a & c) ^ (b & c);
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + mixA + majority) | 0;
    }
    const before = state;
    state = [a, b, c, d, e, f, g, h].map((word, index) => (word + before[index]!) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
