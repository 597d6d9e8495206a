import type { Files } from '@diorama/engine/testing/projects';
import { gameOf, many } from '../games';
import { check, interleave, timed } from '../measure';
import type { Build } from '../release';
import { type Case, type Figure, ratio, times } from '../report';
import { Workplace } from '../workplace';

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

/** Steps of the longer of two runs of the command. Their difference leaves out its start. */
const [FEW_STEPS, MANY_STEPS] = [60, 360];

type Language = keyof typeof SOURCES;

function projectOf(language: Language, others: number): Files {
  const components = [
    { id: 'factory', type: 'factory', prototype: '/shot.prefab.json' },
    { id: 'code', file: `/spawn.${language}` },
  ];
  const objects = [{ id: 'gun', components }, ...many(others, (i) => ({ id: `o${i}`, components: [SPRITE] }))];
  const room = others + 3 * COUNT;
  return {
    '/diorama.json': { format: 1, name: 'Spawning', maxCounts: { objects: room, sprite: room } },
    '/main.scene.json': { format: 1, objects },
    '/shot.prefab.json': { format: 1, objects: [{ id: 'shot', components: [SPRITE] }] },
    [`/spawn.${language}`]: SOURCES[language],
  };
}

async function inProcess(): Promise<Figure[]> {
  const games = [];
  for (const files of [projectOf('lua', 0), projectOf('ts', 0), projectOf('lua', CROWD)])
    games.push(await gameOf([], files));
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
}

async function againstRelease(place: Workplace, language: Language): Promise<Figure[]> {
  const dir = place.project(projectOf(language, 0));
  const timeOf = async (build: Build, steps: number): Promise<number> => {
    const startedAt = performance.now();
    const { status, stderr } = await place.cliOf(build).run('run', dir, '--frames', String(steps));
    check(status === 0, `the game runs (${stderr})`);
    return performance.now() - startedAt;
  };
  const stepOf = (build: Build) => async (): Promise<number> =>
    ((await timeOf(build, MANY_STEPS)) - (await timeOf(build, FEW_STEPS))) / (MANY_STEPS - FEW_STEPS);
  const ms = await interleave({ today: stepOf('today'), release: stepOf('release') }, { warmUps: 0, rounds: 3 });
  return [...times(ms, `, by run, .${language}`), ratio(`release / today, .${language}`, ms.release / ms.today)];
}

export const spawning: Case = {
  name: 'spawning',
  about: '500 sprites spawned and 500 deleted in each step, with no window',
  run: () =>
    Workplace.run(async (place) => [
      ...(await inProcess()),
      ...(await againstRelease(place, 'lua')),
      ...(await againstRelease(place, 'ts')),
    ]),
};
