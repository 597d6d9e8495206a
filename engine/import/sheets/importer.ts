import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import type { JsonObject } from '../../base/json';
import { SCENE_SUFFIX, stemOf } from '../../base/paths';
import { Entry } from '../entry';
import type { Importer, ImportJob } from '../job';
import { Names, SceneBuilder, writeData } from '../scene-builder';
import { IMPORT_LIMITS, resolveSource } from '../source';
import { sliceRegions, tagAnimations } from './aseprite';
import { framesIn, type SheetFrame, sheetImage } from './frames';

/** Sprites in the scene that shows what came in. */
const MAX_SHOWN = 64;
const MAX_PACKS = IMPORT_LIMITS.depth * 4;

/** The file, and the others of its multipack. */
async function packsOf(job: ImportJob, path: string): Promise<Entry[]> {
  const packs: Entry[] = [];
  const paths = new Set([path]);
  for (const each of paths) {
    const pack = new Entry(job, each, await job.readJson(each));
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

function writeShowcase(job: ImportJob, name: string, atlas: string, clips: string[], frames: SheetFrame[]): string {
  const scene = new SceneBuilder();
  const [width, height] = [0, 1].map((axis) =>
    Math.ceil(1.25 * frames.reduce((most, { size }) => Math.max(most, size[axis]), 1)),
  );
  const shown = clips.slice(0, MAX_SHOWN);
  const columns = Math.min(shown.length, Math.ceil(Math.sqrt((2 * shown.length * height) / width)));
  scene.addCamera({
    left: -width,
    bottom: -Math.ceil(shown.length / columns) * height,
    right: columns * width,
    top: height,
  });
  for (const [i, animation] of shown.entries())
    scene.add(scene.reserve(animation), { position: [(i % columns) * width, -Math.floor(i / columns) * height, 0] }, [
      { type: 'sprite', atlas, animation },
    ]);
  return scene.write(job, job.freePath(name, SCENE_SUFFIX));
}

/** Aseprite's JSON extends TexturePacker's, so one reader takes both. */
export const sheetImporter: Importer = {
  label: 'Aseprite or TexturePacker JSON',
  suffixes: ['.json'],
  recognizes: (text) => /"frames"\s*:/.test(text) && /"frame"\s*:\s*\{/.test(text),
  refusals: Object.fromEntries(
    ['.ase', '.aseprite', '.tps'].map((suffix) => [
      suffix,
      "This is the tool's own file. Export a sprite sheet with JSON data from it, and import that JSON.",
    ]),
  ),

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
    const animations = isTimed ? tagAnimations(meta, frames) : namedAnimations(packs, frames);
    const regions = [...frames.map(({ region }) => region), ...sliceRegions(meta, frames, names)];
    const atlas = writeData(job, job.freePath(stemOf(path), ATLAS_SUFFIX), { regions, animations });
    const clips = (animations.length > 0 ? animations : regions).map(({ name }) => String(name));
    job.mainScene = writeShowcase(job, stemOf(path), atlas, clips, frames);
  },
};
