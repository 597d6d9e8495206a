import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import type { JsonObject } from '../../base/json';
import { SCENE_SUFFIX } from '../../base/paths';
import type { ImportJob } from '../job';
import { SceneBuilder, writeData } from '../scene-builder';
import type { SheetFrame } from './frames';

/** Sprites in the scene that shows what came in. */
const MAX_SHOWN = 64;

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

/** With a scene that shows it. */
export function writeAtlas(
  job: ImportJob,
  stem: string,
  frames: SheetFrame[],
  slices: JsonObject[],
  animations: JsonObject[],
): void {
  const regions = [...frames.map(({ region }) => region), ...slices];
  const atlas = writeData(job, job.freePath(stem, ATLAS_SUFFIX), { regions, animations });
  const clips = (animations.length > 0 ? animations : regions).map(({ name }) => String(name));
  job.mainScene = writeShowcase(job, stem, atlas, clips, frames);
}
