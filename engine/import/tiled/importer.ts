import { hasSuffix, PREFAB_SUFFIX, SCENE_SUFFIX, stemOf } from '../../base/paths';
import { Entry } from '../entry';
import type { Importer, ImportJob } from '../job';
import { SceneBuilder } from '../scene-builder';
import { resolveSource } from '../source';
import { readClasses } from './classes';
import { MapImport } from './map';
import { TileSets } from './tile-sets';
import { readTiled } from './xml';

/** Other programs use the rest of its endings too. */
const OWN_SUFFIXES = ['.tmx', '.tmj', '.tsj'];

async function convertMap(map: Entry, tileSets: TileSets, origin: string): Promise<MapImport> {
  const converted = new MapImport(map, tileSets, origin);
  await converted.run();
  return converted;
}

/** Each map becomes a prefab, and the world a scene that places them. */
async function importWorld(job: ImportJob, path: string): Promise<void> {
  const world = new Entry(job, path, await job.readJson(path));
  const [scene, tileSets] = [new SceneBuilder(), new TileSets(job)];
  if (world.has('patterns'))
    world.unsupported("Maps that a pattern finds. List them in the world's maps, or import their folder.");
  for (const [i, placed] of world.entries('maps').entries()) {
    const file = resolveSource(path, placed.text('fileName'));
    const map = await convertMap(await readTiled(job, file), tileSets, `map ${placed.text('fileName')}`);
    const [width, height] = map.geometry.size;
    const [left, bottom] = [placed.number('x', 0), -placed.number('y', 0) - height];
    if (i === 0) scene.addCamera({ left, bottom, right: left + width, top: bottom + height });
    const prefab = map.scene.write(job, job.freePath(stemOf(file), PREFAB_SUFFIX));
    scene.add(scene.reserve(stemOf(file)), { prefab, position: [left, bottom, 0] });
  }
  job.mainScene = scene.write(job, job.freePath(stemOf(path), SCENE_SUFFIX));
}

export const tiledImporter: Importer = {
  label: 'Tiled map, tile set or world',
  suffixes: [...OWN_SUFFIXES, '.json', '.xml', '.tsx', '.world'],
  recognizes: (text, path) =>
    hasSuffix(path, OWN_SUFFIXES) ||
    /<(map|tileset)\s[^<>]*\btilewidth=/.test(text) ||
    (/^\s*[{/]/.test(text) && /"type"\s*:\s*"world"|"tilewidth"\s*:/.test(text)),
  refusals: Object.fromEntries(
    ['.tx', '.tj'].map((suffix) => [
      suffix,
      'A Tiled template comes in with the maps that use it. Import one of those.',
    ]),
  ),
  async run(job, path) {
    const file = await readTiled(job, path);
    await readClasses(job, path);
    const type = file.text('type', file.has('layers') ? 'map' : 'tileset');
    if (type === 'world') return importWorld(job, path);
    if (type === 'tileset') return void (await new TileSets(job).inFile(path));
    if (type !== 'map') job.fail(path, `It holds a "${type}", not a Tiled map or tile set.`);
    const { scene, geometry } = await convertMap(file, new TileSets(job), 'map');
    scene.addCamera({ left: 0, bottom: 0, right: geometry.size[0], top: geometry.size[1] });
    job.mainScene = scene.write(job, job.freePath(stemOf(path), SCENE_SUFFIX));
  },
};
