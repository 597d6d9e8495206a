import { describe, expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../base/math/random';
import { createProject, startGame } from '../../testing/projects';
import { toneWav } from '../../testing/sounds';
import { at, box, button, column, guiFiles, HOLDER, inColumn, SETTINGS, startGui } from '../../testing/widgets';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { GUI_SKINS } from '../gui/api';
import { popupOf } from './behaviours';
import { widgetOf } from './widget';

describe('a settings screen', () => {
  const CHANGES = [
    'value_changed music true',
    'value_changed volume 6',
    'value_changed level 2',
    'button_pressed done',
  ];
  const optionPoint = ({ game, state, node, point }, place) => {
    const { box: bounds, cellHeight } = popupOf(widgetOf({ world: game.mainWorld, state: state() }, node('level')));
    return [point('level')[0], point('level')[1] - bounds.top + (place - 0.5) * cellHeight];
  };
  const byPointer = (run, tap) => {
    tap(run.point('music'));
    tap(run.point('volume', 0.6));
    tap(run.point('level'));
    tap(optionPoint(run, 2));
    tap(run.point('locked'));
    tap(run.point('done'));
  };
  const ways = {
    keys: (run) =>
      run.press(
        'Space',
        'ArrowDown',
        'ArrowRight',
        'ArrowDown',
        'Enter',
        'ArrowDown',
        'Enter',
        'ArrowDown',
        'ArrowDown',
        'Enter',
      ),
    gamepad: (run) =>
      run.pad(
        'RpadDown',
        'LpadDown',
        'LpadRight',
        'LstickDown',
        'RpadDown',
        'LpadDown',
        'RpadDown',
        'LpadDown',
        'LpadDown',
        'RpadDown',
      ),
    mouse: (run) => byPointer(run, run.click),
    touch: (run) => byPointer(run, run.swipe),
  };

  test.each(Object.keys(ways))('works by %s', async (way) => {
    const run = await startGui(SETTINGS);
    ways[way](run);
    expect(run.heard()).toEqual(['panel_opened menu', ...CHANGES]);
    expect(run.game.state.resources.get('store').get('music')).toBe(true);
  });

  test('a press that is let go of elsewhere does nothing, and a slider follows beyond its box', async () => {
    const { send, point, heard } = await startGui(SETTINGS);
    send({ pointer: point('done'), down: 'MouseLeft' }, { pointer: [5, 5] }, { up: 'MouseLeft' });
    send({ pointer: point('volume'), down: 'MouseLeft' }, { pointer: [990, 5] }, { up: 'MouseLeft' });
    expect(heard().slice(1)).toEqual(['value_changed volume 10']);
  });

  test('whatever is done to it, it does not fail, can be drawn, and rewinds', async () => {
    const nodes = [
      ...SETTINGS,
      box('tabs', at(130, 400), [240, 400], { guiTabs: {} }),
      ...['one', 'two'].map((id) => box(id, { parent: 'tabs' }, [1, 1], { guiPage: { text: id }, guiLayout: {} })),
      box('list', { parent: 'one' }, [1, 1], { guiList: { items: Array(50).fill('x') }, guiLayoutItem: { grow: 1 } }),
      inColumn('list', 'row', 'guiToggle'),
      inColumn('two', 'more', 'guiButton', { opens: 'ask' }),
      column(
        'ask',
        { guiPanel: { startsOpen: false, modal: true, closesOnCancel: true, pausesGame: true } },
        [300, 200],
      ),
      inColumn('ask', 'no', 'guiButton', { closesPanel: true }),
    ];
    const { game, state, problems } = await startGui(nodes);
    const random = createRandom(11);
    const pick = (...options) => options[Math.floor(nextFloat(random) * options.length)];
    const place = () => [nextFloat(random) * 800, 100 + nextFloat(random) * 600];
    const code = () =>
      pick(
        'ArrowUp',
        'ArrowDown',
        'ArrowLeft',
        'ArrowRight',
        'Enter',
        'Escape',
        'Tab',
        'Backspace',
        'PageDown',
        'ShiftLeft',
        'MouseLeft',
        'MouseLeft',
      );
    const pad = () => ({
      index: 0,
      input: `Gamepad${pick('RpadDown', 'Rshoulder', 'Lshoulder', 'LstickUp')}`,
      value: pick(0, 0, 1),
    });
    const event = () =>
      pick(
        { down: code() },
        { up: code() },
        { up: code() },
        { pointer: place() },
        { wheel: pick(1, -1) },
        { text: 'é' },
        { compose: pick('', 'か') },
        { gamepad: pad() },
        { touch: { id: 0, at: pick(place(), undefined) } },
      );
    const steps = Array.from({ length: 1500 }, () => [event(), event()]);
    const play = (from, to) => {
      for (const events of steps.slice(from, to)) game.step(events);
    };
    for (let i = 0; i < 1000; i += 10) {
      play(i, i + 10);
      const skins = [...state().nodes.values()].map((node) =>
        game.services.get(GUI_SKINS)({ world: game.mainWorld, state: state() }, node),
      );
      const parts = skins.flatMap((skin) => [...(skin?.parts ?? []), ...(skin?.over ?? []), ...(skin?.popup ?? [])]);
      expect(parts.flatMap(({ bounds }) => Object.values(bounds ?? {})).every(Number.isFinite)).toBe(true);
    }
    const snapshot = takeSnapshot(game);
    play(1000);
    const straight = hashGame(game);
    restoreSnapshot(game, snapshot);
    play(1000);
    expect([hashGame(game), ...problems]).toEqual([straight]);
  });
});

describe('scripts', () => {
  test('read and set values, fields, options and the focus, and the store drives a widget', async () => {
    const { heard, step, node, focus } = await startGui(SETTINGS, {
      script: `function init()
        local volume, level = gui.get_node("volume"), gui.get_node("level")
        gui.set_widget(volume, "max", 20) gui.set_value(volume, 17.4)
        gui.set_items(level, { "Easy", "Hard" }) gui.set_value(level, 9)
        gui.set_widget(gui.get_node("locked"), "disabled", false) gui.set_focus(gui.get_node("locked"))
        print(gui.get_value(volume), gui.get_item(level, gui.get_value(level)), store.get("music"), gui.get_text(gui.get_node("music")))
        store.set("music", true)
      end`,
    });
    step();
    expect(heard()).toEqual(['17 Hard false Music', 'panel_opened menu']);
    expect([node('music').extras.guiToggle.value, focus()]).toEqual([true, 'locked']);
  });

  test.each(['script', 'module'])('a new %s inside a GUI starts out hearing its buttons', async (type) => {
    const nodes = [button('ok', at(200, 200), { focused: true })];
    const { project } = createProject(HOLDER, guiFiles(nodes));
    project.execute([{ op: 'addComponent', object: 'ok', value: { type } }], { document: '/menu.gui.json' });
    const files = Object.fromEntries(project.unsaved().map(({ path, content }) => [path, content]));
    const { press, heard } = await startGui(nodes, { files });
    press('Enter');
    expect(heard()).toContainEqual(expect.stringMatching(/^Pressed.*ok/));
  });

  test('in TypeScript too', async () => {
    const source = `import { defineScript, gui } from 'diorama';
      export default defineScript({ onMessage(_self, id, message) {
        if (id === 'value_changed') console.log(gui.getValue(message.node), gui.getFocus() === message.node);
      } });`;
    const files = { '/menu.ts': source };
    const { press, heard } = await startGui(
      [...SETTINGS, { id: 'code', components: [{ id: 'ts', file: '/menu.ts' }] }],
      { files },
    );
    press('Enter');
    expect(heard()).toContain('true true');
  });

  test.each([
    ['gui.get_value(gui.get_node("done"))', '"done" is not a widget with a value'],
    ['gui.set_value(gui.get_node("volume"), "loud")', 'is a number, and cannot be a string'],
    ['gui.set_value(gui.get_node("volume"), 0/0)', 'cannot be NaN'],
    ['gui.set_widget(gui.get_node("name"), "max_lenght", 3)', 'Did you mean "max_length"'],
    ['gui.set_widget(gui.get_node("name"), "max_length", -3)', 'max_length must'],
    ['gui.set_items(gui.get_node("done"), {})', '"done" is not a list or a drop-down'],
    ['store.set("music", 3)', 'the store\'s "music" is a number'],
  ])('%s is an error that says why', async (call, message) => {
    const { problems } = await startGui(SETTINGS, { script: `function init() ${call} end` });
    expect(problems).toEqual([expect.stringContaining(message)]);
  });
});

describe('a game', () => {
  const featuresOf = async (nodes, options?) =>
    (await startGame(HOLDER, guiFiles(nodes, options))).game.bundle.features;
  const themed = (theme) => ({
    settings: { guiTheme: '/a.theme.json' },
    files: { '/a.theme.json': { format: 1, ...theme }, '/tick.wav': toneWav(0.5) },
  });

  test('carries widgets, their theme and sound only if it uses them', async () => {
    const optional = (features) => features.filter((name) => /widgets|layout|sound/.test(name));
    expect(optional(await featuresOf([box('a', {}, [9, 9])], themed({ pressSound: '/tick.wav' })))).toEqual([]);
    expect(optional(await featuresOf([column('a')]))).toEqual(['gui-layout']);
    expect(optional(await featuresOf(SETTINGS, themed({})))).toEqual(['gui-layout', 'widgets']);
  });

  test("plays its theme's sounds, and draws each state in its own style", async () => {
    const styles = [{ color: [0.5, 0, 0] }, { state: 'focused', color: [0, 1, 0] }];
    const { game, press, state, node } = await startGui(
      [
        button('a', at(500, 400), { focused: true }),
        button('b', at(500, 200)),
        button('c', at(500, 100), { disabled: true }),
      ],
      themed({ pressSound: '/tick.wav', styles }),
    );
    press('Enter');
    expect(game.state.resources.get('sound').voices.map(({ path }) => path)).toEqual(['/tick.wav']);
    const colorOf = (id) =>
      game.services.get(GUI_SKINS)({ world: game.mainWorld, state: state() }, node(id)).parts[0].color;
    expect(['a', 'b', 'c'].map(colorOf)).toEqual([
      [0, 1, 0, 1],
      [0.5, 0, 0, 1],
      [0.425, 0, 0, 0.45],
    ]);
  });

  test('is told of widgets that cannot work', () => {
    const nodes = [
      { id: 'bare', components: [{ id: 'c', type: 'guiButton' }] },
      box('both', {}, [9, 9], { guiButton: {}, guiToggle: {} }),
      box('range', {}, [9, 9], { guiSlider: { min: 3 } }),
      box('tabs', {}, [9, 9], { guiTabs: {} }),
      box('list', {}, [9, 9], { guiList: {} }),
    ];
    const problems = createProject(HOLDER, guiFiles(nodes)).index.problems();
    expect(problems.map(({ object }) => object).sort()).toEqual(['bare', 'both', 'list', 'range', 'tabs']);
  });
});
