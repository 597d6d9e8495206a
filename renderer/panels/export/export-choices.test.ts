import { expect, test } from 'vitest';
import {
  fileNameOf,
  firstChoices,
  isPresetChosen,
  presetOf,
  withEnding,
  withGameRenamed,
  withPreset,
  withTarget,
} from './export-choices';

const UNIX = { dir: '/home/ada/quest', separator: '/' };
const WINDOWS = { dir: 'C:\\Games\\quest', separator: '\\' };

test('another target takes a name and a form that suit it, whoever gave the name', () => {
  const first = firstChoices('A Quest!', UNIX);
  expect(withTarget(first, 'android')).toMatchObject({ name: 'a-quest-android', ending: '/' });
  const typed = (name, target) => fileNameOf(withTarget({ ...first, name, ending: '.zip' }, target));
  expect([typed('mine', 'pwa'), typed('mine.ZIP', 'ios'), typed('web', 'linux'), typed('cobweb', 'pwa')]).toEqual([
    'mine-pwa.zip',
    'mine-ios',
    'linux',
    'cobweb-pwa.zip',
  ]);
});

test("a preset's name follows the target and the form, and the preset is then no longer the chosen one", () => {
  const preset = { name: 'itch', target: 'web', out: '../quest-web.zip', arch: 'default' } as const;
  const itch = withPreset(firstChoices('Other', UNIX), preset, UNIX);
  const all = [
    itch,
    withTarget(itch, 'pwa'),
    withTarget(itch, 'android'),
    withEnding(itch, '/'),
    withEnding(itch, '.html'),
  ];
  expect(all.map(fileNameOf)).toEqual([
    'quest-web.zip',
    'quest-pwa.zip',
    'quest-android',
    'quest-web',
    'quest-web.html',
  ]);
  expect(all.filter((choices) => isPresetChosen(choices, preset, UNIX))).toEqual([itch]);
});

test.each(['a.htm', 'a.ZIP', 'a.zip.zip', 'a.zip/', 'a'])('the preset path %s is written as it is', (out) => {
  const choices = withPreset(firstChoices('Quest', UNIX), { name: '', target: 'web', out, arch: 'default' }, UNIX);
  expect(fileNameOf(choices)).toBe(out.replace('/', ''));
});

test("renaming the game renames an export that has the game's name, and no other", () => {
  const first = firstChoices('Quest', UNIX);
  const names = [first, { ...first, name: 'mine' }].map(
    (choices) => withGameRenamed(choices, 'Quest', 'Star Duel').name,
  );
  expect(names).toEqual(['star-duel-web', 'mine']);
});

test.each([
  [UNIX, '/home/ada/builds', '.zip', '../builds/game.zip'],
  [UNIX, '/home/ada/quest/out', '/', 'out/game/'],
  [UNIX, '/', '.html', '../../../game.html'],
  [WINDOWS, 'C:\\Games', '/', '../game/'],
  [WINDOWS, 'D:\\Builds', '.zip', 'D:/Builds/game.zip'],
])('a preset of %o for %s comes back as it was saved', (project, dir, ending, out) => {
  const choices = { ...firstChoices('Quest', project), dir, ending, name: 'game' };
  const preset = presetOf('store', choices, project);
  expect(preset.out).toBe(out);
  const back = withPreset(firstChoices('Other', project), preset, project);
  expect([back.dir, back.ending, fileNameOf(back)]).toEqual([dir, ending, fileNameOf(choices)]);
});
