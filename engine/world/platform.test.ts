import { describe, expect, test } from 'vitest';
import { buildBundle } from '../bundle/build';
import { importFeatures } from '../catalog/simulations';
import { realLaunch } from '../player/platform/real-launch';
import { Recording } from '../replay/recording';
import { scripted } from '../testing/lua';
import { createProject } from '../testing/projects';
import { loadFeatures } from './feature';
import { Game } from './game';
import { hashGame } from './hash';
import { recordedPlatform } from './platform';
import { runBundle } from './run';

async function build(source, path = '/hero.lua') {
  const { index, readAsset } = createProject([scripted('hero', path)], { [path]: source });
  const { bundle, problems } = await buildBundle(index, { readAsset });
  expect(problems).toEqual([]);
  return { bundle, features: await importFeatures(bundle.features) };
}

async function printed(source, replay = {}, path?) {
  const { bundle, features } = await build(source, path);
  const { log, problems } = await runBundle(bundle, features, { frames: 3, replay });
  return [...problems.map(({ message }) => message), ...log.map((line) => line.replaceAll('\t', ' '))];
}

const inInit = (body) => `function init() ${body} end`;
const inTypeScript = (body) =>
  `import { defineScript, sys } from 'diorama';\nexport default defineScript({ init() { ${body} } });`;
/** 23:30 UTC on 28 February 2024, which in this zone is the leap day. */
const LAUNCH = { date: 1_709_163_000_000, utcOffset: 330, languages: ['pt-BR', 'en'], system: 'android' };

describe('the date', () => {
  test('is the launch’s, in its zone, in both languages', async () => {
    const lua =
      'print(os.time(), os.date("%F %R %a %j %z"), os.date("!%d"), os.time({ year = 2024, month = 2, day = 29, hour = 5 }))';
    expect(await printed(inInit(lua), LAUNCH)).toEqual(['1709163000 2024-02-29 05:00 Thu 060 +0530 28 1709163000']);
    const ts =
      'const now = new Date(); console.log(+now, now.getDate(), now.getHours(), now.getDay(), +new Date(2024, 1, 29, 5), +new Date("2024-02-29T05:00"));';
    expect(await printed(inTypeScript(ts), LAUNCH, '/hero.ts')).toEqual([
      '1709163000000 29 5 4 1709163000000 1709163000000',
    ]);
  });

  test('is fixed without one, and jumps at an event', async () => {
    const events = [{ frame: 2, date: 1_800_000_000_000 }];
    expect(await printed('function update() print(os.time()) end', { events })).toEqual([
      '1700000000',
      '1800000000',
      '1800000000',
    ]);
  });
});

test('a world that a game makes from a seed of its own is the same at every launch, and as it was in 0.1', async () => {
  const source = inInit('print(math.random(1e9)) math.randomseed(42) print(math.random(1e9))');
  const { bundle } = await build(source);
  const [released, first, second] = await Promise.all(
    [{}, realLaunch(bundle), realLaunch(bundle)].map((launch) => printed(source, launch)),
  );
  expect([first[0] === second[0], first[1], second[1]]).toEqual([false, released[1], released[1]]);
});

test('a script learns the system and the language', async () => {
  const source = inInit(
    'local info = sys.get_sys_info() print(info.system_name, info.language, info.territory, info.gmt_offset)',
  );
  expect([...(await printed(source, LAUNCH)), ...(await printed(source))]).toEqual([
    'Android pt BR 330',
    'HTML5 en US 0',
  ]);
});

test('slots are listed and deleted, without the engine’s own, and a refused write says why', async () => {
  const replay = {
    saved: { 'diorama/settings': '{}', 'slot/2': '{}', other: '{}' },
    refusedSaves: { 2: 'The disk is full.' },
  };
  const lua = `print(sys.save("slot/1", {}), sys.get_save_error())
    print(sys.save("slot/3", {}), sys.get_save_error())
    print(sys.delete_save("slot/2"), table.concat(sys.list_saves("slot/"), " "), #sys.list_saves())`;
  expect(await printed(inInit(lua), replay)).toEqual(['true nil', 'false The disk is full.', 'true slot/1 slot/3 3']);
  const ts = `sys.deleteSave('other'); console.log(sys.save('a', {}), sys.getSaveError(), sys.listSaves().join());`;
  expect(await printed(inTypeScript(ts), replay, '/hero.ts')).toEqual(['false The disk is full. a,slot/2']);
});

test('a save that passes the limit is refused with one warning, and leaves the slot as it was', async () => {
  const lua = `sys.save("a", { n = 1 })
    local large = { n = ("x"):rep(2000000) }
    print(sys.save("a", large), sys.save("a", large), sys.get_save_error())
    print(sys.load("a").n, sys.save("b", {}), sys.get_save_error())`;
  const refusal = '"a" does not fit: saved data must not pass 2000000 characters in all.';
  expect(await printed(inInit(lua))).toEqual([`${refusal} It was not saved.`, `false false ${refusal}`, '1 true nil']);
});

test('a request is answered by an event, or fails where there is no such service', async () => {
  const source = inInit(`for _, name in ipairs({ "stat.get", "other" }) do
    sys.request(name, { id = "wins" }, function(self, value, err) print(name, sys.has_service(name), value, err) end) end`);
  const replay = { services: ['stat.get'], events: [{ frame: 3, answer: { id: 1, value: 7 } }] };
  expect(await printed(source, replay)).toEqual([
    'other false nil There is no service "other" here.',
    'stat.get true 7 nil',
  ]);
});

test('the host is asked for links, full screen, achievements and quitting, but never to open a file', async () => {
  const { bundle, features } = await build(
    inInit(`sys.open_url("file:///game") sys.open_url("https://example.com/a") window.set_full_screen(true)
      sys.unlock_achievement("won") sys.exit()`),
  );
  await loadFeatures(features);
  const [game, asked] = [new Game(bundle, features, 0), []];
  game.platform = { ...recordedPlatform(), request: (request) => asked.push(request) };
  await game.prepare();
  game.start();
  expect(asked).toEqual([
    { type: 'link', url: 'https://example.com/a' },
    { type: 'fullScreen', isWanted: true },
    { type: 'service', id: 1, name: 'achievement.unlock', argument: { id: 'won' } },
    { type: 'quit' },
  ]);
});

test('a recording carries its launch, so its replay gives the same hash', async () => {
  const { bundle, features } = await build(`function update()
    go.set_position(vmath.vector3(math.random(), os.time() % 1000, sys.save("a", {}) and sys.get_sys_info().gmt_offset or 1)) end`);
  await loadFeatures(features);
  const launch = { ...LAUNCH, seed: 99, refusedSaves: { 5: 'No.' } };
  const [game, recording] = [new Game(bundle, features, launch.seed), new Recording(launch)];
  game.platform = recordedPlatform(launch);
  await game.prepare();
  game.start();
  for (let i = 0; i < 5; i++) {
    recording.add([]);
    game.step([]);
  }
  const replay = JSON.parse(JSON.stringify(recording.toReplay()));
  const hashWith = async (changes) =>
    (await runBundle(bundle, features, { frames: 5, replay: { ...replay, ...changes } })).hash;
  expect(await hashWith({})).toBe(hashGame(game));
  for (const name of ['seed', 'date', 'refusedSaves'])
    expect(await hashWith({ [name]: undefined }), name).not.toBe(hashGame(game));
});
