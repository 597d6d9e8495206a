import type { Vec2 } from '../../base/math/quaternion';
import { hasSuffix, SCENE_SUFFIX, stemOf } from '../../base/paths';
import { AtlasBuilder } from '../atlas-builder';
import { Entry } from '../entry';
import type { Importer, ImportJob } from '../job';
import { SceneBuilder } from '../scene-builder';
import { resolveSource } from '../source';
import { addLevels, convertLevel, type Definitions, type Level } from './level';
import { convertTileSet, convertValues, type LdtkSet } from './tiles';

/** The z between the floors of a world. */
const FLOOR_DEPTH = 50;

/** Tile sets are converted when a level first uses them. */
function definitionsOf(project: Entry): Definitions {
  const listed = (name: string): Map<number, Entry> =>
    new Map(
      project
        .entry('defs')
        .entries(name)
        .map((each) => [each.count('uid'), each]),
    );
  const [layers, entities, tileSets] = ['layers', 'entities', 'tilesets'].map(listed);
  const sets = new Map<number, LdtkSet | undefined>();
  const values = new Map<Entry, string>();
  return {
    file: project.file,
    atlas: new AtlasBuilder(project.job, stemOf(project.file)),
    layer: (uid) => layers.get(uid) ?? project.fail(`A level has a layer whose definition ${uid} is missing.`),
    entity: (uid) => entities.get(uid),
    async tileSet(uid) {
      if (!sets.has(uid))
        sets.set(
          uid,
          await convertTileSet(tileSets.get(uid) ?? project.fail(`The tile set ${uid} is used, and is missing.`)),
        );
      return sets.get(uid);
    },
    values(definition) {
      if (!values.has(definition)) values.set(definition, convertValues(definition));
      return values.get(definition) as string;
    },
  };
}

/** Where the bottom left of each level lies. A linear world gives no places, only an order. */
function layOut(world: Entry, levels: readonly Level[]): { level: Level; at: Vec2; z: number }[] {
  const layout = world.text('worldLayout', 'Free');
  let next = 0;
  return levels.map((level) => {
    const { entry, size } = level;
    const [left, top] =
      layout === 'LinearHorizontal'
        ? [next, 0]
        : layout === 'LinearVertical'
          ? [0, next]
          : [entry.number('worldX', 0), entry.number('worldY', 0)];
    next += size[layout === 'LinearVertical' ? 1 : 0];
    return { level, at: [left, -top - size[1]], z: entry.number('worldDepth', 0) * FLOOR_DEPTH };
  });
}

function writeScene(job: ImportJob, name: string, origin: string, placed: ReturnType<typeof layOut>): string {
  const scene = new SceneBuilder(job, origin);
  const [{ level, at }] = placed;
  scene.addCamera({ left: at[0], bottom: at[1], right: at[0] + level.size[0], top: at[1] + level.size[1] });
  addLevels(scene, placed);
  return scene.write(job, job.freePath(name, SCENE_SUFFIX));
}

export const ldtkImporter: Importer = {
  label: 'LDtk project',
  suffixes: ['.ldtk', '.json'],
  recognizes: (text, path) => hasSuffix(path, ['.ldtk']) || /"fileType"\s*:\s*"LDtk Project/.test(text),
  refusals: { '.ldtkl': 'An LDtk level needs the definitions in its project. Import the .ldtk file.' },

  async run(job, path) {
    const project = new Entry(job, path, await job.readJson(path));
    const definitions = definitionsOf(project);
    for (const world of [project, ...project.entries('worlds')]) {
      const levels: Level[] = [];
      const listed = world.entries('levels');
      for (const entry of listed) {
        job.progress(levels.length / listed.length, entry.text('identifier'));
        const file = entry.has('externalRelPath') ? resolveSource(path, entry.text('externalRelPath')) : undefined;
        const level = await convertLevel(file ? new Entry(job, file, await job.readJson(file)) : entry, definitions);
        levels.push(level);
        const scene = writeScene(job, level.name, level.origin, [{ level, at: [0, 0], z: 0 }]);
        job.mainScene ??= scene;
      }
      if (levels.length > 1)
        writeScene(
          job,
          world.text('identifier', 'world'),
          world.origin('world', 'iid') ?? 'world',
          layOut(world, levels),
        );
    }
    if (!job.mainScene) job.fail(path, 'It has no levels. Make one in LDtk first.');
    if (
      project
        .entry('defs')
        .entries('layers')
        .some((layer) => layer.list('autoRuleGroups').length > 0)
    )
      project.unsupported(
        'The rules of auto-layers. The tiles that they placed came in; to change them, edit in LDtk and import again.',
      );
    definitions.atlas.finish();
  },
};
