import { expect, test } from 'vitest';
import { fileNameOf, firstChoices, presetOf, withPreset, withTarget } from './export-choices';

const UNIX = { dir: '/home/ada/quest', separator: '/' };
const WINDOWS = { dir: 'C:\\Games\\quest', separator: '\\' };

test('another target takes a name and a form that suit it, and leaves a name of the user alone', () => {
  const first = firstChoices('A Quest!', UNIX);
  expect(withTarget(first, 'android')).toMatchObject({ name: 'a-quest-android', ending: '/' });
  expect(withTarget({ ...first, name: 'mine', ending: '.zip' }, 'pwa')).toMatchObject({ name: 'mine', ending: '.zip' });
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
