import { themeIn } from '@diorama/engine/features/widgets/theme';
import { createProject } from '@diorama/engine/testing/projects';
import { toneWav } from '@diorama/engine/testing/sounds';
import { guiFiles, HOLDER, startGui } from '@diorama/engine/testing/widgets';
import { emptyBundle } from '@diorama/engine/world/bundle';
import { describe, expect, test } from 'vitest';
import { PAGE, PRESETS } from './widget-presets';

const bindings = [
  ['Space', 'jump'],
  ['KeyX', 'fire'],
  ['GamepadRpadDown', 'jump'],
].map(([trigger, action]) => ({ trigger, action }));
const files = {
  '/a.bindings.json': { format: 1, bindings },
  '/ui.strings.csv': 'key,en,de\naction.jump,Leap,Springen\n',
  '/tick.wav': toneWav(0.1),
  '/a.theme.json': { format: 1, pressSound: '/tick.wav' },
};
const SETTINGS = { inputBindings: '/a.bindings.json', guiTheme: '/a.theme.json' };

function nodesOf(preset, settings) {
  const { index } = createProject(HOLDER, guiFiles([], { settings, files }));
  const flatten = ({ id, components, children = [] }, parent?) => [
    { id, parent, components, ...(!parent && { position: index.settings.designSize.map((side) => side / 2) }) },
    ...children.flatMap((child, i) => flatten({ ...child, id: child.id === 'page' ? `page${i}` : child.id }, id)),
  ];
  return flatten(preset.create(themeIn(emptyBundle(index.settings, ''), '')));
}

test.each([
  ['smooth', { designSize: [1920, 1080] }],
  ['pixel', { designSize: [320, 180], pixelArt: true }],
])('in the %s look, every preset is free of problems and fits the screen', async (_, look) => {
  const settings = { ...SETTINGS, ...look };
  for (const preset of PRESETS.filter((each) => each !== PAGE)) {
    const nodes = nodesOf(preset, settings);
    const { index, press, rect } = await startGui(nodes, { settings, files });
    press('Escape');
    const [left, top, right, bottom] = rect(nodes[0].id);
    const fits = left >= 0 && top >= 0 && right <= look.designSize[0] && bottom <= look.designSize[1];
    expect([preset.label, fits, ...index.problems()]).toEqual([preset.label, true]);
  }
});

describe('the settings screen', () => {
  const NODES = nodesOf(
    PRESETS.find(({ label }) => label === 'Settings screen'),
    SETTINGS,
  );
  const open = async (options = {}) => {
    const run = await startGui(NODES, { settings: SETTINGS, files, ...options });
    const rows = () =>
      run
        .all('action')
        .slice(1)
        .map(({ text }, i) => `${text} ${run.all('input')[i + 1].text}`);
    return { ...run, rows };
  };

  test('changes the volume, the language and a key, and the next play starts with them', async () => {
    const run = await open();
    run.press(
      'Escape',
      'ArrowDown',
      'ArrowLeft',
      'ArrowLeft',
      'ArrowDown',
      'Enter',
      'ArrowDown',
      'Enter',
      'PageDown',
      'ArrowDown',
      'Enter',
    );
    expect(run.rows()).toEqual(['Springen Press a key…', 'Fire [input=KeyX]']);
    run.press('KeyX');
    run.step(20);
    expect([...run.rows(), ...run.problems]).toEqual(['Springen [input=KeyX]', 'Fire [input=Space]']);

    const script =
      'function init() print(sound.get_group_gain("master"), locale.get(), input.get_bound_input("jump")) end';
    const next = await open({ saved: run.game.state.saved, script });
    expect(next.heard()).toEqual(['0.9 de KeyX']);
    next.pad('Start', 'Rshoulder');
    expect(next.rows()).toEqual(['Springen [input=GamepadRpadDown]', 'Fire -']);
    next.pad('LpadDown', 'LpadDown', 'LpadDown', 'RpadDown');
    next.press('KeyQ');
    expect(next.rows()).toEqual(['Springen [input=Space]', 'Fire [input=KeyX]']);
  });

  test('shows full screen only once it has been granted, and no language when there is one', async () => {
    const { press, node, send, focus } = await open({ files: { ...files, '/ui.strings.csv': 'key,en\n' } });
    const isOn = () => node('full_screen').extras.guiToggle.value;
    press('Escape', 'ArrowDown', 'ArrowDown', 'Enter');
    expect([focus(), isOn()]).toEqual(['full_screen', false]);
    send({ fullScreen: true });
    expect(isOn()).toBe(true);
  });
});
