import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { membersAt } from '../../base/json-text';
import { stemOf } from '../../base/paths';
import { Entry } from '../entry';
import type { Importer, ImportJob } from '../job';
import { Names } from '../scene-builder';
import { IMPORT_LIMITS, resolveSource } from '../source';
import { sliceRegions, tagAnimations } from './aseprite';
import { framesIn, type SheetFrame, sheetImage } from './frames';
import { cutPolygons } from './polygons';
import { timelinesOf } from './timelines';
import { writeAtlas } from './write-atlas';

const MAX_PACKS = IMPORT_LIMITS.depth * 4;

/** Aseprite writes one key several times when its names have no frame number. Such a hash is read as an array. */
async function readSheet(job: ImportJob, path: string): Promise<Json> {
  const sheet = await job.readJson(path);
  if (!isJsonObject(sheet) || !isJsonObject(sheet.frames)) return sheet;
  const written = membersAt(await job.readText(path), ['frames']);
  if (written.length <= Object.keys(sheet.frames).length) return sheet;
  return {
    ...sheet,
    frames: written.map(([filename, frame]) => (isJsonObject(frame) ? { ...frame, filename } : frame)),
  };
}

/** The file, and the others of its multipack. */
async function packsOf(job: ImportJob, path: string): Promise<Entry[]> {
  const packs: Entry[] = [];
  const paths = new Set([path]);
  for (const each of paths) {
    const pack = new Entry(job, each, await readSheet(job, each));
    packs.push(pack);
    for (const related of pack.entry('meta').list('related_multi_packs'))
      paths.add(resolveSource(each, String(related)));
    if (paths.size > MAX_PACKS) pack.fail(`It is one of more than ${MAX_PACKS} sheets.`);
  }
  return packs;
}

/** TexturePacker lists them by the names of their frames, with no timing. */
function namedAnimations(packs: Entry[], frames: SheetFrame[]): JsonObject[] {
  const byKey = new Map(frames.map(({ key, region }) => [key, region.name]));
  const animations = new Map<string, JsonObject>();
  for (const listed of packs.map((pack) => pack.entry('animations'))) {
    for (const name of Object.keys(listed.values)) {
      const found = listed.list(name).flatMap((key) => byKey.get(String(key)) ?? []);
      if (found.length < listed.list(name).length)
        listed.unsupported(
          `${found.length > 0 ? 'Some frames of the' : 'The'} animation "${name}", whose frames are not in this sheet.`,
        );
      if (found.length > 0) animations.set(name || 'animation', { name: name || 'animation', frames: found });
    }
  }
  return [...animations.values()];
}

/** Aseprite's JSON extends TexturePacker's, so one reader takes both. */
export const sheetImporter: Importer = {
  label: 'Aseprite or TexturePacker JSON',
  suffixes: ['.json'],
  recognizes: (text) => /"frames"\s*:/.test(text) && /"frame"\s*:\s*\{/.test(text),
  refusals: {
    '.tps': "This is TexturePacker's own file. Publish a sprite sheet with JSON data from it, and import that JSON.",
  },

  async run(job, path) {
    const packs = await packsOf(job, path);
    const [names, meta] = [new Names(), packs[0].entry('meta')];
    let frames: SheetFrame[] = [];
    for (const pack of packs) {
      for (const page of pack.has('textures') ? pack.entries('textures') : [pack])
        frames = frames.concat(framesIn(page, await sheetImage(page === pack ? pack.entry('meta') : page), names));
    }
    if (frames.length === 0) job.fail(path, 'It has no frames. Export the sheet again.');
    const scale = meta.number('scale', 1);
    if (scale !== 1)
      meta.warn(
        `The sheet was packed at a scale of ${scale}. Its frames have their size in its pixels; scale the sprite to undo that.`,
      );
    const isTimed = meta.has('frameTags') || frames[0].entry.has('duration');
    if (meta.has('normal_map') || packs[0].entries('textures').some((page) => page.has('normalMap')))
      meta.unsupported('Its sheet of normal maps.');
    await cutPolygons(job, stemOf(path), frames);
    const timelines = timelinesOf(meta, frames);
    const animations = isTimed ? tagAnimations(meta, timelines) : namedAnimations(packs, frames);
    writeAtlas(job, stemOf(path), frames, sliceRegions(meta, timelines[0], names), animations);
  },
};
