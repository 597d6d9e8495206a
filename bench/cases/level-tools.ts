import { importPreviewFeatures } from '@diorama/engine/catalog/simulations';
import type { Command } from '@diorama/engine/document/commands/command';
import { Comparison } from '@diorama/engine/document/commands/comparison';
import { readScene } from '@diorama/engine/document/io/scene-format';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { type Path, pathOf } from '@diorama/engine/features/path/track';
import { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { createProject, MAIN, startGame } from '@diorama/engine/testing/projects';
import { many } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

const ROUNDS = { warmUps: 5, rounds: 15 };
const [BASE, VARIANT] = ['/enemy.prefab.json', '/boss.prefab.json'];

/** Gives the milliseconds of one more edit. */
type Side = () => number;

const sprite = { id: 'look', type: 'sprite', size: [4, 4] };
const placed = (count: number, rest: object): object[] =>
  many(count, (i) => ({ id: `o${i}`, position: [i, 0, 0], ...rest }));
const turn = (object: string, value: number): Command => ({ op: 'set', object, field: 'rotation', value });

/** A project with what a viewport and Problems keep of its scene. */
async function opened(objects: object[]) {
  const overrides = { 'body#look': { flipX: true }, 'arm#look': { flipX: true } };
  const { project, index } = createProject(objects, {
    [BASE]: {
      format: 2,
      objects: [
        { id: 'body', isRoot: true, components: [sprite] },
        { id: 'arm', parent: 'body', components: [sprite] },
      ],
    },
    [VARIANT]: { format: 2, objects: [{ id: '(base)', prefab: BASE, overrides }] },
  });
  const scene = index.scene(MAIN) as ExpandedScene;
  new ScenePreview(index, scene, await importPreviewFeatures());
  check(index.problems().length === 0, 'the project has no problem');
  return { project, scene };
}

async function editingBase(prefab: string, object: string, address: string): Promise<Side> {
  const { project, scene } = await opened(placed(10_000, { prefab }));
  let angle = 0;
  return () => {
    const ms = timed(() => project.execute([turn(object, ++angle)], { document: BASE }));
    check(scene.get(address)?.values.rotation === angle, 'the instances have followed');
    return ms;
  };
}

async function brushing(count: number): Promise<Side> {
  const { project, scene } = await opened(placed(count, { prefab: BASE }));
  const stroke = project.begin({ document: MAIN });
  let dabs = 0;
  return () => {
    const objects = [{ id: `tree${++dabs}`, prefab: BASE }];
    const ms = timed(() => stroke.extend([{ op: 'addObjects', objects }]));
    check(scene.get(`tree${dabs}/arm`) !== undefined, 'the prefab was placed');
    return ms;
  };
}

async function comparing(count: number): Promise<Side> {
  const objects = placed(count, { components: [sprite] });
  const { project, scene } = await opened(objects);
  const comparison = new Comparison(project, readScene(JSON.parse(JSON.stringify({ objects }))));
  let [found, angle] = [comparison.differences(MAIN, scene.scene), 0];
  project.changes.subscribe((change) => {
    found = comparison.differences(MAIN, scene.scene, change);
  });
  return () => {
    const ms = timed(() => many(20, () => project.execute([turn('o7', ++angle)], { document: MAIN }))) / 20;
    check(found.length === 1, 'one object differs');
    return ms;
  };
}

/** Another friction makes every collider anew. */
async function reshaping(isRebuilt: boolean): Promise<Side> {
  const hills = many(500, (i) => ({ position: [i * 200, (i % 2) * 80], in: [-70, 0], out: [70, 0] }));
  const points = [{ position: [0, -500] }, ...hills, { position: [99_800, -500] }];
  const components = [
    { id: 'path', type: 'path', points },
    { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'pathFill' }] },
  ];
  const { world, step, problems } = await startGame([{ id: 'ground', components }]);
  const path = pathOf(world, world.find('/ground')) as Path;
  const body = world.components.of(path.entity)[1].data as { friction: number };
  return () => {
    check(problems.length === 0, 'the game runs');
    path.data.points[250].position[1] += 1;
    if (isRebuilt) body.friction += 0.01;
    world.components.touch(path);
    return timed(step);
  };
}

export const variants: Case = {
  name: 'level-variants',
  about: 'an edit to a prefab with 10,000 instances, of its own or of a variant of it',
  async run() {
    const figures = [];
    for (const [name, object, address] of [
      ['a part', 'arm', 'o7/arm'],
      ['the root', 'body', 'o7'],
    ]) {
      const sides = {
        direct: await editingBase(BASE, object, address),
        variant: await editingBase(VARIANT, object, address),
      };
      const ms = await interleave(sides, ROUNDS);
      figures.push(
        ...times(ms, `, ${name}`),
        ratio(`variant / direct, ${name}`, ms.variant / ms.direct, { atMost: 1.5 }),
      );
    }
    return figures;
  },
};

export const levelEdits: Case = {
  name: 'level-edits',
  about: 'a dab of the prefab brush, and an edit to a scene that is being compared, among 200 objects and among 20,000',
  async run() {
    const figures = [];
    for (const [name, sideOf] of Object.entries({ brush: brushing, compared: comparing })) {
      const ms = await interleave({ 200: await sideOf(200), '20,000': await sideOf(20_000) }, ROUNDS);
      figures.push(...times(ms, `, ${name}`), ratio(`20,000 / 200, ${name}`, ms['20,000'] / ms[200], { atMost: 2 }));
    }
    return figures;
  },
};

export const pathEdits: Case = {
  name: 'level-paths',
  about: 'the step after one point of 500 has moved, in ground that collides',
  async run() {
    const ms = await interleave({ reshaped: await reshaping(false), rebuilt: await reshaping(true) }, ROUNDS);
    return [...times(ms), ratio('rebuilt / reshaped', ms.rebuilt / ms.reshaped, { atLeast: 3 })];
  },
};
