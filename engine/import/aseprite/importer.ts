import { stemOf } from '../../base/paths';
import { encodePng } from '../bitmaps';
import { Entry } from '../entry';
import type { CopiedImage, Importer, ImportJob } from '../job';
import { Names } from '../scene-builder';
import { sliceRegions, tagAnimations } from '../sheets/aseprite';
import type { SheetFrame } from '../sheets/frames';
import { writeSheets } from '../sheets/own-sheet';
import { writeAtlas } from '../sheets/write-atlas';
import { FOLLOWED_SUFFIXES } from '../update/status';
import { Flattener } from './flatten';
import { readSpriteFile, type SpriteFile } from './sprite-file';

/** After the shortest tag that it is in, so that a frame that is added to one tag renames none in the others. */
function frameNamesOf({ frames, frameTags }: SpriteFile, stem: string): string[] {
  const names = frames.map((_, i) => `${stem}_${i + 1}`);
  const tags = frameTags.map(({ name, from, to }) => ({ name: name || 'tag', from: Number(from), to: Number(to) }));
  for (const { name, from, to } of tags.sort((a, b) => b.to - b.from - (a.to - a.from)))
    for (let i = from; i <= Math.min(to, frames.length - 1); i++) names[i] = `${name}_${i - from + 1}`;
  return names;
}

/** Its first frame, as a picture. That is what LDtk takes for a tile set in this format. */
export async function firstFrameOf(job: ImportJob, path: string): Promise<CopiedImage> {
  const sprite = await readSpriteFile(job, path);
  const picture = encodePng(new Flattener(job, path, sprite).flatten(sprite.frames[0]));
  return job.keepImage(path, picture);
}

export const asepriteImporter: Importer = {
  label: 'Aseprite file',
  suffixes: FOLLOWED_SUFFIXES,

  async run(job, path) {
    const sprite = await readSpriteFile(job, path);
    const { width, height, frameTags, slices } = sprite;
    if (frameTags.length * sprite.frames.length > 2 ** 24)
      job.fail(path, 'It has too many tags. Split it into several files.');
    const [stem, flattener, names] = [stemOf(path), new Flattener(job, path, sprite), new Names()];
    const bitmaps = sprite.frames.map((frame, i) => {
      job.progress(i / sprite.frames.length, job.nameOf(path));
      return flattener.flatten(frame);
    });
    const places = writeSheets(job, stem, bitmaps);
    const frames = frameNamesOf(sprite, stem).map((key, i): SheetFrame => {
      const { image, x, y } = places[i];
      return {
        ...{ key, entry: new Entry(job, path, { duration: sprite.frames[i].duration }), size: [width, height] },
        region: { name: names.take(key), image, rect: [x, y, width, height], offset: [0, 0], rotated: false },
      };
    });
    const meta = new Entry(job, path, { frameTags, slices });
    const timeline = { frames, tags: meta.entries('frameTags'), label: (name: string): string => name };
    writeAtlas(job, stem, frames, sliceRegions(meta, timeline, names), tagAnimations(meta, [timeline]));
  },
};
