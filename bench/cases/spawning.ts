import { gameOf, many, type Started } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

const COUNT = 500;
const CROWD = 20_000;

const SOURCES = {
  lua: `
function init(self) self.ids = {} end
function update(self)
  for i = 1, ${COUNT} do
    if self.ids[i] then go.delete(self.ids[i]) end
    self.ids[i] = factory.create("#factory", vmath.vector3(i, 0, 0))
  end
end`,
  ts: `
import { Commands, defineResource, defineSystem, Res, Sprite, Transform } from 'diorama';
const Last = defineResource({ entities: [] });
export const replace = defineSystem([Commands(), Res(Last)], (commands, { entities }) => {
  for (const entity of entities.splice(0)) commands.despawn(entity);
  for (let x = 0; x < ${COUNT}; x++)
    entities.push(commands.spawn().insert(Transform, { position: { x, y: 0 } }).insert(Sprite, { size: [4, 4] }).id());
});`,
};

const SPRITE = { id: 'sprite', type: 'sprite', size: [4, 4] };

function spawner(language: keyof typeof SOURCES, others: number): Promise<Started> {
  const components = [
    { id: 'factory', type: 'factory', prototype: '/shot.prefab.json' },
    { id: 'code', file: `/spawn.${language}` },
  ];
  const room = others + 3 * COUNT;
  return gameOf([{ id: 'gun', components }, ...many(others, (i) => ({ id: `o${i}`, components: [SPRITE] }))], {
    '/diorama.json': { format: 1, name: 'Spawning', maxCounts: { objects: room, sprite: room } },
    '/shot.prefab.json': { format: 1, objects: [{ id: 'shot', components: [SPRITE] }] },
    [`/spawn.${language}`]: SOURCES[language],
  });
}

export const spawning: Case = {
  name: 'spawning',
  about: '500 sprites spawned and 500 deleted in each step, with no window',
  async run() {
    const games = [await spawner('lua', 0), await spawner('ts', 0), await spawner('lua', CROWD)];
    const [lua, ts, crowded] = games.map(
      ({ step }) =>
        (): number =>
          timed(step),
    );
    const ms = await interleave(
      { 'by a factory, from Lua': lua, 'by commands, from TypeScript': ts, 'by a factory, among 20,000': crowded },
      { warmUps: 100, rounds: 101 },
    );
    for (const { world } of games)
      check(world.components.all({ name: 'sprite' }).length % CROWD === COUNT, 'each game has its last 500 sprites');
    const crowding = ms['by a factory, among 20,000'] / ms['by a factory, from Lua'];
    return [...times(ms), ratio('among 20,000 / alone', crowding, { atMost: 2 })];
  },
};
