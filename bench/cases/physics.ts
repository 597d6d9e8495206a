import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { gameOf, many, type Started, scatter } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

const SIDE = 20;
const GRAVITY = -980;
const FLOOR = [8000, 100];
/** A loose heap, which is still tumbling when the rounds end. */
const STARTS = many(2000, (i) => [(i % 50) * 26 - 650 + scatter(i, 1) * 5, 70 + Math.floor(i / 50) * 22]);

const body = (bodyType: string, size: number[]): object[] => [
  { id: 'body', type: 'collisionObject', bodyType, shapes: [{ size }] },
];

function bareRapier(): { space: RAPIER.World; boxes: RAPIER.RigidBody[] } {
  const space = new RAPIER.World({ x: 0, y: GRAVITY });
  space.lengthUnit = 100;
  space.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR[0] / 2, FLOOR[1] / 2));
  const boxes = STARTS.map(([x, y]) => space.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y)));
  for (const box of boxes) space.createCollider(RAPIER.ColliderDesc.cuboid(SIDE / 2, SIDE / 2).setMass(1), box);
  return { space, boxes };
}

export function heapOfBoxes(): Promise<Started> {
  const boxes = STARTS.map(([x, y], i) => ({
    id: `o${i}`,
    position: [x, y, 0],
    components: body('dynamic', [SIDE, SIDE]),
  }));
  return gameOf([{ id: 'floor', components: body('static', FLOOR) }, ...boxes], {
    '/diorama.json': { format: 1, name: 'Heap', gravity: [0, GRAVITY] },
  });
}

export const physics: Case = {
  name: 'physics',
  about: '2,000 boxes falling into a heap',
  async run() {
    const { game, world } = await heapOfBoxes();
    const { space, boxes } = bareRapier();
    const ms = await interleave(
      { Diorama: () => timed(() => game.step()), 'bare Rapier': () => timed(() => space.step()) },
      { warmUps: 40, rounds: 81 },
    );
    const total = (heights: number[]): number => heights.reduce((sum, y) => sum + y);
    const ours = total(STARTS.map((_, i) => world.transforms.worldPosition(world.find(`/o${i}`))[1]));
    const theirs = total(boxes.map((box) => box.translation().y));
    check(ours < total(STARTS.map(([, y]) => y)) && Math.abs(ours / theirs - 1) < 0.1, 'both heaps fell alike');
    return [...times(ms), ratio('Diorama / bare Rapier', ms.Diorama / ms['bare Rapier'], { atMost: 1.3 })];
  },
};
