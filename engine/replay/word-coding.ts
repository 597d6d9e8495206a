// A quick coding for heaps, which are mostly zeros, repeated words and pointers near to each other. Deflate would save a
// third more, but would take several frames for each checkpoint. The result is a string of bytes, because a JavaScript
// engine keeps one with a tenth of the overhead of a typed array.

/** Each word begins with a byte. Below `LITERAL` it is a slot of the recent words; the others add a count from 0. */
const [LITERAL, NEAR_LITERAL, ZEROS] = [128, 132, 136];

const recent = new Uint32Array(LITERAL);
const slotOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> 25;
const byteCountOf = (word: number): number => 4 - (Math.clz32(word | 1) >>> 3);

/** For runs of up to a few thousand words. */
export function encodeWords(words: Uint32Array): string {
  const bytes: number[] = [];
  let last = 0;
  recent.fill(0);
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    if (word === 0) {
      let code = ZEROS;
      for (; code < 255 && i + 1 < words.length && words[i + 1] === 0; code++) i++;
      bytes.push(code);
    } else if (recent[slotOf(word)] === word) {
      bytes.push(slotOf(word));
    } else {
      const isNear = byteCountOf(word ^ last) < byteCountOf(word);
      const literal = isNear ? word ^ last : word;
      const count = byteCountOf(literal);
      bytes.push((isNear ? NEAR_LITERAL : LITERAL) + count - 1);
      for (let n = 0; n < count; n++) bytes.push((literal >>> (n * 8)) & 255);
      recent[slotOf(word)] = word;
      last = word;
    }
  }
  return String.fromCharCode(...bytes);
}

/** Writes into `words`, which is all zeros from `start` on. Returns where it ended. */
export function decodeWords(text: string, words: Uint32Array, start: number): number {
  let [at, last] = [start, 0];
  for (let i = 0; i < text.length; ) {
    const code = text.charCodeAt(i++);
    if (code >= ZEROS) at += code - ZEROS + 1;
    else if (code < LITERAL) words[at++] = recent[code];
    else {
      let literal = 0;
      for (let n = 0; n <= (code & 3); n++) literal |= text.charCodeAt(i++) << (n * 8);
      last = code >= NEAR_LITERAL ? literal ^ last : literal;
      recent[slotOf(last)] = last;
      words[at++] = last;
    }
  }
  return at;
}
