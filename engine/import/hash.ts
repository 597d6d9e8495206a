const [CARRIAGE_RETURN, LINE_FEED] = [13, 10];

/** Tells versions of a file apart. Text hashes the same with either line ending, since git converts those. */
export async function hashOf(bytes: Uint8Array): Promise<string> {
  const isConverted = bytes.includes(CARRIAGE_RETURN) && !bytes.includes(0);
  const plain = isConverted ? bytes.filter((byte, i) => byte !== CARRIAGE_RETURN || bytes[i + 1] !== LINE_FEED) : bytes;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', plain as Uint8Array<ArrayBuffer>), 0, 12);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
