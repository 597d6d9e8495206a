import type { FileLoads } from './file-loads';

export const SYSTEM_FAMILIES = 'system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

/** A page has one set of font families, whatever number of stores it has. */
let lastFontId = 0;

/** Adds font files to the page's families. */
export class FontStore {
  private readonly loads: FileLoads;
  private readonly ownFonts: readonly string[];
  /** By path. A face is absent while it loads, and after it has failed. */
  private readonly faces = new Map<string, FontFace | undefined>();

  /** `ownFonts` are the engine's, which have every weight in one file and are loaded at once. */
  constructor(loads: FileLoads, ownFonts: readonly string[]) {
    this.loads = loads;
    this.ownFonts = ownFonts;
    for (const name of ownFonts) this.load(name);
  }

  /** As the start of a list in CSS, with its comma. Empty until it has loaded. */
  familyOf(path: string): string {
    if (path !== '' && !this.faces.has(path)) this.load(path);
    const face = this.faces.get(path);
    return face ? `${face.family}, ` : '';
  }

  refresh(path: string): void {
    if (this.faces.has(path)) this.load(path);
  }

  async settled(): Promise<void> {
    await Promise.all(Array.from(this.faces.keys(), (path) => this.loads.settled(path)));
  }

  dispose(): void {
    for (const face of this.faces.values()) if (face) document.fonts.delete(face);
  }

  private load(path: string): void {
    this.faces.set(path, this.faces.get(path));
    const descriptors = this.ownFonts.includes(path) ? { weight: '100 900' } : {};
    const decode = (bytes: Uint8Array): Promise<FontFace> =>
      new FontFace(`font${++lastFontId}`, bytes as Uint8Array<ArrayBuffer>, descriptors).load().catch(() => {
        throw new Error('It is damaged, or not a TrueType, OpenType or WOFF font. Choose another file.');
      });
    this.loads.start(path, decode, (face) => {
      const old = this.faces.get(path);
      if (old) document.fonts.delete(old);
      if (face) document.fonts.add(face);
      this.faces.set(path, face);
    });
  }
}
