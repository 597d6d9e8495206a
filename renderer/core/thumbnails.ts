import { pictureUrlOf } from '@diorama/engine/render/image-decoding';

/** Object URLs for project pictures, since an `img` cannot send the token. */
export class Thumbnails {
  private readonly read: (path: string) => Promise<Uint8Array<ArrayBuffer>>;
  private readonly urls = new Map<string, { stamp: string; url: Promise<string> }>();

  constructor(read: (path: string) => Promise<Uint8Array<ArrayBuffer>>) {
    this.read = read;
  }

  /** Resolves to an empty string when the file cannot be read. */
  urlOf(path: string, stamp: string): Promise<string> {
    const known = this.urls.get(path);
    if (known?.stamp === stamp) return known.url;
    void known?.url.then(URL.revokeObjectURL);
    const url = this.read(path).then(
      (bytes) => pictureUrlOf(bytes),
      () => '',
    );
    this.urls.set(path, { stamp, url });
    return url;
  }

  dispose(): void {
    for (const { url } of this.urls.values()) void url.then(URL.revokeObjectURL);
  }
}
