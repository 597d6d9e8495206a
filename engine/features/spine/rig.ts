// This file, pose.ts and extension.ts import only what a project's own extension can, so that users can copy them.
import type * as Spine from '@esotericsoftware/spine-core';
import type { Files } from '../extension/api';

export type Runtime = typeof Spine;

/** Spine's files can be read only by the runtime of their own version. */
const VERSION = '4.3';

/** What stands for a picture in Spine's atlas. */
export interface Page {
  path: string;
  isPremultiplied: boolean;
}

/** The project's own copy of Spine's runtime, and the skeletons that it has read. */
export class Rigs {
  readonly spine: Runtime;
  private readonly files: Files;
  private readonly read = new Map<string, Spine.SkeletonData>();

  constructor(files: Files) {
    const path = String(files.settings.spineRuntime);
    this.files = files;
    this.spine = files.library(path, 'spine') as Runtime;
    if (!this.spine?.SkeletonRendererCore || !this.spine.MixFrom)
      throw new Error(
        `${path} is not the runtime of Spine ${VERSION}. Use dist/iife/spine-core.min.js from @esotericsoftware/spine-core@${VERSION}.`,
      );
  }

  skeleton(path: string, atlasPath: string): Spine.SkeletonData {
    const key = JSON.stringify([path, atlasPath]);
    const data = this.read.get(key) ?? this.parse(path, this.atlas(atlasPath));
    this.read.set(key, data);
    return data;
  }

  private atlas(path: string): Spine.TextureAtlas {
    const atlas = new this.spine.TextureAtlas(path === '' ? '' : this.files.text(path));
    for (const page of atlas.pages) {
      const picture: Page = {
        path: path.slice(0, path.lastIndexOf('/') + 1) + page.name.normalize(),
        isPremultiplied: page.pma,
      };
      if (!this.files.paths.includes(picture.path))
        throw new Error(
          `${path} cannot be loaded. It needs the picture ${picture.path}, which does not exist. Copy it in beside the atlas.`,
        );
      page.setTexture(new this.spine.FakeTexture(picture));
    }
    return atlas;
  }

  private parse(path: string, atlas: Spine.TextureAtlas): Spine.SkeletonData {
    const { spine, files } = this;
    const loader = new spine.AtlasAttachmentLoader(atlas);
    const isBinary = /\.skel$/i.test(path);
    try {
      const json = isBinary ? undefined : JSON.parse(files.text(path));
      // A binary file has eight bytes of hash, and the length of its version, before that version.
      const version = isBinary
        ? String.fromCharCode(...files.bytes(path).subarray(9, 12))
        : String(json?.skeleton?.spine);
      if (!/^\d\.\d/.test(version)) throw new Error('It is not a Spine skeleton');
      if (!version.startsWith(VERSION)) throw new Error(`It is from Spine ${version}`);
      return isBinary
        ? new spine.SkeletonBinary(loader).readSkeletonData(files.bytes(path).slice())
        : new spine.SkeletonJson(loader).readSkeletonData(json);
    } catch (error) {
      const cause =
        error instanceof SyntaxError || error instanceof TypeError || error instanceof RangeError
          ? 'It is damaged'
          : (error as Error).message;
      throw new Error(`${path} cannot be loaded. ${cause}. Export it and its atlas again, from Spine ${VERSION}.`);
    }
  }
}

export function requireNamed<T extends { name: string }>(
  path: string,
  what: string,
  items: readonly T[],
  name: string,
): T {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  throw new Error(
    `${path} has no ${what} "${name}". It has ${
      items
        .slice(0, 8)
        .map((item) => item.name)
        .join(', ') || 'none'
    }${items.length > 8 ? ' and more' : ''}.`,
  );
}
