import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { importFeatures } from '../catalog/simulations';
import { exampleFiles } from '../testing/examples';
import { scripted } from '../testing/lua';
import { createProject } from '../testing/projects';
import { testReplayFile } from './replay-files';
import { testReplay } from './replay-test';

const PATH = '/a.replay.json';

function testFile(objects, files, path = PATH) {
  const { index, readAsset } = createProject(objects, files);
  const play = async (bundle, replay) => testReplay(bundle, await importFeatures(bundle.features), replay);
  return testReplayFile(index, path, { readAsset, play });
}

const HERO = `go.property("steps", 0)
  function update(self)
    self.steps = self.steps + 1
    go.set_position(vmath.vector3(self.steps, 0, 0))
    if self.steps == 5 then print("five steps") end
    if self.steps == 10 then go.delete("/coin") end
    if self.steps == 50 then error("tripped") end
  end`;
const testHero = (replay) =>
  testFile([scripted('hero', '/hero.lua'), { id: 'coin' }], {
    '/hero.lua': HERO,
    '/other.scene.json': { objects: [{ id: 'other' }] },
    [PATH]: replay,
  });

it('passes when all holds, in any order', async () => {
  const expectations = [
    { frame: 11, object: '/coin', gone: true },
    { object: 'coin' },
    { frame: 5, log: 'five' },
    { frame: 7, object: '/hero', field: 'position[0]', value: 7.4, within: 0.5 },
    { frame: 7, object: '/hero', scene: '/main.scene.json', component: 'script', field: 'steps', value: 7 },
  ];
  expect(await testHero({ frames: 20, expect: expectations })).toEqual({
    frame: 20,
    checked: 5,
    problems: [],
    wasPlayed: true,
  });
});

it.each([
  [{ events: [{ frame: 1e15, down: 'Space' }] }, 'events[0]'],
  [{ expect: [{ frame: 1e15, object: '/hero' }] }, 'expect[0].frame'],
  [{ frames: 1e15 }, 'frames'],
])('refuses %j before it plays a step', async (replay, field) => {
  expect(await testHero(replay)).toMatchObject({
    wasPlayed: false,
    problems: [{ severity: 'error', file: PATH, field, message: expect.stringMatching(/at most 1000000000\b/) }],
  });
});

it('starts in the scene that it names', async () => {
  expect(await testHero({ scene: '/other.scene.json', expect: [{ object: '/other' }] })).toMatchObject({ checked: 1 });
});

it.each([
  [
    { frame: 3, object: '/hero', field: 'position', value: [4, 0, 0] },
    '/hero position is [3, 0, 0], and should be [4, 0, 0].',
  ],
  [{ frame: 3, object: '/coin', gone: true }, '/coin still exists, and should be gone.'],
  [{ frame: 12, object: '/coin' }, '/coin does not exist.'],
  [{ frame: 3, object: '/hero', component: 'body' }, '/hero#body does not exist.'],
  [{ frame: 3, object: '/hero', field: 'positon', value: 1 }, '/hero has no field "positon". Did you mean "position"?'],
  [{ frame: 4, log: 'five' }, '"five" has not been printed.'],
])('names the first step and value that differ: %j', async (wrong, difference) => {
  const { frame, problems } = await testHero({ expect: [{ frame: 30, object: '/nobody' }, wrong] });
  const message = `At step ${wrong.frame}, ${difference}`;
  expect([frame, problems]).toEqual([wrong.frame, [{ severity: 'error', file: PATH, field: 'expect[1]', message }]]);
});

it('fails at an error of the game, even with no expectations', async () => {
  expect(await testHero({ frames: 60 })).toMatchObject({
    frame: 50,
    problems: [
      { file: PATH, message: expect.stringMatching(/^At step 50, .*tripped/) },
      { file: '/hero.lua', line: 7 },
    ],
  });
});

it.each([
  [{ frame: 1 }, 'needs an "object" or a "log"'],
  [{ object: '/hero', field: 'position' }, 'needs a "value"'],
  [{ object: '/hero', value: 1 }, 'needs a "field"'],
  [{ object: '/hero', field: 'scale', value: 1, gone: true }, 'cannot have both'],
  [{ object: '/hero', frame: -1 }, 'at least 0'],
  [{ object: '/hero', scene: '/lost.scene.json', gone: true }, '/lost.scene.json'],
])('does not play with the expectation %j', async (bad, cause) => {
  expect(await testHero({ expect: [bad] })).toMatchObject({
    wasPlayed: false,
    problems: [{ severity: 'error', message: expect.stringContaining(cause) }],
  });
});

it.each([
  ['spacewar', 'curve', '/scripts/ship.lua', '"shot_speed", 2', '"shot_speed", 3'],
  ['lantern', 'meadow', '/scripts/hero.lua', '"jump_speed", 315', '"jump_speed", 250'],
  ['lantern', 'whole', '/scripts/rules.lua', '{ "#meadow", "#cave" }', '{ "#meadow" }'],
])(
  '%s passes its replay %s, and fails it once the game is changed',
  async (example, name, script, before, after) => {
    const [files, path] = [exampleFiles(example), `/replays/${name}.replay.json`];
    const { problems, checked } = await testFile([], files, path);
    expect([problems, checked > 4]).toEqual([[], true]);
    const changed = await testFile([], { ...files, [script]: String(files[script]).replace(before, after) }, path);
    expect(changed.failure?.index).toBeGreaterThan(0);
  },
  60_000,
);

it('says when another version recorded it, and still plays it', async () => {
  const { frame, problems } = await testHero({ engineVersion: '0.1.7', frames: 3 });
  expect(frame).toBe(3);
  expect(problems).toMatchObject([
    {
      severity: 'warning',
      file: PATH,
      message: expect.stringContaining(`0.1.7 recorded this replay, and this is ${version}`),
    },
  ]);
  expect((await testHero({ engineVersion: version, frames: 3 })).problems).toEqual([]);
  expect((await testHero({ frames: 3 })).problems).toEqual([]);
});

it('plays with the date and the language that were recorded', async () => {
  const { problems, checked } = await testFile([scripted('hero', '/hero.lua')], {
    '/hero.lua': 'function init() print(os.date("!%Y"), sys.get_sys_info().language) end',
    [PATH]: { format: 2, date: Date.UTC(2031, 5), languages: ['de'], expect: [{ frame: 1, log: '2031\tde' }] },
  });
  expect([problems, checked]).toEqual([[], 1]);
});
