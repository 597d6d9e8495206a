import { describe, expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../base/math/random';
import { buildBundle } from '../../bundle/build';
import { releasesOf } from '../../replay/recording';
import { createProject, startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { toneWav } from '../../testing/sounds';
import { box, guiFiles, HOLDER, startGui } from '../../testing/widgets';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { GUI_SKINS } from '../gui/api';
import { placeAll } from '../gui/placement';
import { popupOf } from './behaviours';
import { widgetOf } from './widget';

const at = (x, y) => ({ position: [x, y] });
const button = (id, where, values = {}) => box(id, where, [200, 60], { guiButton: values });
const inColumn = (parent, id, type, values = {}) => box(id, { parent }, [500, 56], { [type]: values });
const column = (id, extras = {}, size = [500, 600]) =>
  box(id, at(500, 400), size, { guiLayout: { gap: 4 }, ...extras });
const heldBy = ({ game }) => [
  ...game.state.input.held,
  ...game.state.input.gamepads.keys(),
  ...game.state.input.touches.keys(),
];

const SETTINGS = [
  column('menu', { guiPanel: {} }),
  inColumn('menu', 'music', 'guiToggle', { text: 'Music', focused: true, store: 'music' }),
  inColumn('menu', 'volume', 'guiSlider', { min: 0, max: 10, step: 1, value: 5 }),
  inColumn('menu', 'level', 'guiDropDown', { options: [...'abcdefghijkl'].map((text) => ({ text })) }),
  inColumn('menu', 'name', 'guiTextField', { maxLength: 6 }),
  inColumn('menu', 'locked', 'guiButton', { disabled: true }),
  inColumn('menu', 'done', 'guiButton'),
];

describe('the focus', () => {
  const CROSS = [
    button('middle', at(500, 400), { focused: true }),
    button('north', at(520, 600)),
    button('west', at(200, 390), { focusLeft: 'east' }),
    button('east', at(800, 420)),
    button('south', at(500, 200)),
  ];

  test('moves by position, or where it is told to, and Enter presses', async () => {
    const { press, focus, heard } = await startGui(CROSS);
    const after = (code) => [press(code), focus()][1];
    expect(['Up', 'Up', 'Down', 'Left', 'Left', 'Down'].map((way) => after(`Arrow${way}`))).toEqual([
      'north',
      'north',
      'middle',
      'west',
      'east',
      'south',
    ]);
    expect([after('Tab'), after('Enter')]).toEqual(['middle', 'middle']);
    expect(heard()).toEqual(['button_pressed middle']);
  });

  test('an override follows a rename, and works inside a template', async () => {
    const template = { format: 1, objects: CROSS };
    const files = guiFiles([{ id: 'inner', prefab: '/cross.gui.json' }], { files: { '/cross.gui.json': template } });
    const { project } = createProject(HOLDER, files);
    project.execute([{ op: 'rename', object: 'east', to: 'right' }], { document: '/cross.gui.json' });
    const options = { files: { '/cross.gui.json': project.textOf('/cross.gui.json') } };
    const { press, focus } = await startGui([{ id: 'inner', prefab: '/cross.gui.json' }], options);
    press('ArrowLeft', 'ArrowLeft');
    expect(focus()).toBe('inner/right');
  });

  test('a held key repeats, and a stick moves once for each push', async () => {
    const many = [
      column('menu'),
      ...[...'abcdefgh'].map((id) => inColumn('menu', id, 'guiButton', { focused: id === 'a' })),
    ];
    const run = await startGui(many);
    const stick = (value) => ({ gamepad: { index: 0, input: 'GamepadLstickDown', value } });
    run.send(...[0.2, 0.7, 0.55, 0.9].map(stick));
    expect([run.focus(), heldBy(run)]).toEqual(['b', []]);
    run.send(stick(0), { down: 'ArrowDown' });
    run.step(30);
    expect(run.focus()).toBe('e');
  });
});

describe('what a widget uses', () => {
  test('does not reach the game, and all else does', async () => {
    const run = await startGui(SETTINGS);
    run.send({ down: 'ArrowDown' }, { down: 'KeyW' }, { pointer: run.point('done'), down: 'MouseLeft' });
    expect(heldBy(run)).toEqual(['KeyW']);
    expect(releasesOf(run.game.state.input)).toHaveLength(3);
    run.send({ up: 'MouseLeft' }, { pointer: [5, 5], down: 'MouseLeft' });
    expect([heldBy(run), run.game.state.input.pointer]).toEqual([
      ['KeyW', 'MouseLeft'],
      [5, 5],
    ]);
  });

  test('a button of a HUD is clicked without taking the arrow keys', async () => {
    const run = await startGui([button('map', at(500, 400))]);
    run.click(run.point('map'));
    run.send({ down: 'ArrowUp' }, { down: 'Enter' });
    expect([run.heard(), heldBy(run)]).toEqual([['button_pressed map'], ['ArrowUp', 'Enter']]);
  });

  test('a key that the game held as a menu opened is let go of', async () => {
    const run = await startGui([
      column('pause', { guiPanel: { startsOpen: false, modal: true, isPauseMenu: true } }),
      inColumn('pause', 'ok', 'guiButton'),
    ]);
    run.send({ down: 'ArrowUp' }, { down: 'Escape' }, { up: 'ArrowUp' });
    expect([run.focus(), heldBy(run)]).toEqual(['ok', []]);
  });

  test('a second finger presses a button while the first steers', async () => {
    const run = await startGui([button('fire', at(800, 100))]);
    run.send([{ touch: { id: 0, at: [50, 50] } }, { pointer: [50, 50] }, { down: 'MouseLeft' }]);
    run.send(
      { touch: { id: 1, at: run.point('fire') } },
      { touch: { id: 0, at: [60, 50] }, pointer: [60, 50] },
      { touch: { id: 1 } },
    );
    expect([run.heard(), heldBy(run)]).toEqual([['button_pressed fire'], ['MouseLeft', 0]]);
  });
});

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

describe('a text field', () => {
  const typing = async (values = {}) => {
    const run = await startGui([box('name', at(500, 400), [400, 56], { guiTextField: { focused: true, ...values } })]);
    return { ...run, value: () => run.node('name').extras.guiTextField.value };
  };

  test('takes a composition only once it is chosen, and keeps letters from the game', async () => {
    const run = await typing();
    run.send({ down: 'KeyW', text: 'w' }, { compose: 'やま' }, { compose: '山' });
    expect([run.value(), heldBy(run)]).toEqual(['w', []]);
    run.send([{ compose: '' }, { text: '山' }]);
    run.press('Enter');
    expect(run.heard().slice(-2)).toEqual(['value_changed name w山', 'text_submitted name w山']);
  });

  test('counts, steps over and deletes characters as a reader sees them', async () => {
    const { send, press, value } = await typing({ maxLength: 4 });
    send({ text: 'a👩‍👩‍👧e\u0301🇯🇵xyz' });
    expect(value()).toBe('a👩‍👩‍👧e\u0301🇯🇵');
    press('ArrowLeft', 'Backspace', 'ArrowLeft', 'Delete');
    expect(value()).toBe('a🇯🇵');
  });

  test('selects, and a paste of several lines stays one', async () => {
    const { send, press, value } = await typing({ value: 'one two' });
    send({ down: 'ShiftLeft' }, { down: 'ControlLeft' });
    press('ArrowLeft');
    send({ up: 'ShiftLeft' }, { up: 'ControlLeft' }, { text: 'a\r\nb\n' });
    expect(value()).toBe('one a b');
    send({ down: 'ControlLeft' }, { down: 'KeyA' }, { down: 'KeyX' });
    expect(value()).toBe('');
  });

  test('for a number takes wide digits too, and a gamepad types on keys of its own', async () => {
    const { send, pad, value, heard } = await typing({ content: 'number' });
    send({ text: '４x2' });
    pad('RpadDown', 'LpadRight', 'RpadDown', 'LpadDown', 'LpadDown', 'RpadDown');
    expect([value(), heard().at(-1)]).toEqual(['422', 'text_submitted name 422']);
  });

  test('in a HUD has the keys from a click until Enter', async () => {
    const run = await typing({ focused: false });
    run.click(run.point('name'));
    run.send({ text: 'hi' });
    run.press('Enter');
    run.send({ down: 'KeyW', text: 'w' });
    expect([run.value(), heldBy(run)]).toEqual(['hi', ['KeyW']]);
  });
});

describe('panels', () => {
  const NODES = [
    button('play', at(120, 700), { focused: true }),
    button('options', at(120, 600), { opens: 'dialog' }),
    column(
      'dialog',
      { guiPanel: { startsOpen: false, modal: true, closesOnCancel: true, pausesGame: true } },
      [300, 300],
    ),
    inColumn('dialog', 'yes', 'guiButton'),
    inColumn('dialog', 'back', 'guiButton', { closesPanel: true }),
  ];

  test('a modal one holds the focus and the pointer, stops time, and gives all of it back', async () => {
    const run = await startGui(NODES);
    const { press, focus, game } = run;
    game.state.timeScale = 0.5;
    press('ArrowDown', 'Enter', 'ArrowLeft', 'ArrowUp');
    run.send({ pointer: run.point('play'), down: 'MouseLeft' });
    expect([focus(), game.state.timeScale, heldBy(run)]).toEqual(['yes', 0, []]);
    run.send({ up: 'MouseLeft' });
    press('Escape');
    expect([focus(), game.state.timeScale]).toEqual(['options', 0.5]);
    press('Enter', 'ArrowDown', 'Enter');
    expect(focus()).toBe('options');
    const opening = ['button_pressed options', 'panel_opened dialog'];
    expect(run.heard()).toEqual([
      ...opening,
      'panel_closed dialog',
      ...opening,
      'button_pressed back',
      'panel_closed dialog',
    ]);
  });

  test('a modal one is drawn over what comes after it in the file', async () => {
    const { state } = await startGui([
      column('dialog', { guiPanel: { modal: true } }),
      inColumn('dialog', 'ok', 'guiButton'),
      button('later', at(0, 0)),
    ]);
    expect(placeAll(state()).map(({ node }) => node.id)).toEqual(['later', 'dialog', 'ok']);
  });

  test('a pause menu that has closed leaves the keys to the game', async () => {
    const run = await startGui([
      column('pause', { guiPanel: { startsOpen: false, modal: true, isPauseMenu: true } }),
      inColumn('pause', 'ok', 'guiButton'),
    ]);
    run.pad('Start');
    expect(run.focus()).toBe('ok');
    run.pad('Start');
    run.send({ down: 'ArrowUp' });
    expect([run.focus(), heldBy(run)]).toEqual([undefined, ['ArrowUp']]);
  });
});

test('tabs show one page, which fills them, by a click, the arrows or a shoulder button', async () => {
  const run = await startGui([
    box('tabs', at(500, 400), [600, 400], { guiTabs: { focused: true } }),
    ...['a', 'b', 'c'].flatMap((id) => [
      box(id, { parent: 'tabs' }, [1, 1], { guiPage: {}, guiLayout: {} }),
      inColumn(id, `in_${id}`, 'guiButton'),
    ]),
  ]);
  const shown = () => ['a', 'b', 'c'].filter((id) => run.node(id).enabled).join();
  run.click(run.point('tabs', 0.9, 0.05));
  expect([shown(), run.rect('c')]).toEqual(['c', [200, 256, 800, 600]]);
  run.press('ArrowLeft', 'ArrowDown');
  expect([shown(), run.focus()]).toEqual(['b', 'in_b']);
  run.pad('Lshoulder');
  expect([shown(), run.focus()]).toEqual(['a', 'tabs']);
});

test('tabs that fit their pages are as high as the highest, whichever is shown', async () => {
  const page = (id) => box(id, { parent: 'tabs' }, [1, 1], { guiPage: {}, guiLayout: { gap: 0, fitHeight: true } });
  const { node } = await startGui([
    box('tabs', at(500, 400), [600, 9], { guiTabs: { fitHeight: true } }),
    ...[page('short'), page('long')],
    ...['a', 'b', 'c'].map((id) => inColumn('long', id, 'guiButton')),
  ]);
  expect([node('tabs').size[1], node('short').size[1], node('long').enabled]).toEqual([4 * 56, 3 * 56, false]);
});

describe('a scroll view', () => {
  const NODES = [
    column('view', { guiScroll: {} }, [500, 200]),
    ...[...'abcdefghij'].map((id) =>
      inColumn('view', id, id === 'b' ? 'guiSlider' : 'guiButton', { focused: id === 'a' }),
    ),
    button('below', at(500, 260)),
  ];

  test('keeps the focus in view, and is left only at its end', async () => {
    const { press, focus, rect } = await startGui(NODES);
    press(...Array(9).fill('ArrowDown'));
    expect([focus(), rect('j')[3]]).toEqual(['j', 500]);
    press('ArrowDown');
    expect(focus()).toBe('below');
  });

  test('what it hides cannot be clicked', async () => {
    const { click, point, heard } = await startGui(NODES);
    click(point('g'));
    expect(heard()).toEqual([]);
  });

  test('scrolls by the wheel and its bar, and glides after a swipe that presses nothing', async () => {
    const run = await startGui(NODES);
    const { send, point, rect, heard } = run;
    const [x, y] = point('b', 0.8);
    run.swipe([x, y], [x, y - 20], [x, y - 40]);
    const letGo = rect('a')[1];
    expectToRewind(run, 200);
    expect(rect('a')[1]).toBeLessThan(letGo - 50);
    send(...Array(9).fill({ wheel: 1 }));
    expect(rect('a')[1]).toBe(300);
    send({ pointer: [747, 310], down: 'MouseLeft' }, { pointer: [747, 700] }, { up: 'MouseLeft' });
    expect([rect('j')[3], ...heard()]).toEqual([500]);
  });
});

describe('a list', () => {
  const text = (id, parent) => ({ id, parent, components: [{ id: 'node', type: 'guiText' }] });
  const NODES = [
    box('list', at(500, 400), [400, 300], { guiList: { gap: 10 } }),
    box('row', { parent: 'list' }, [100, 50], { guiToggle: { focused: true } }),
    text('price', 'row'),
  ];
  const script = `function init()
    local items = {}
    for i = 1, 10000 do items[i] = { text = "Sword " .. i, price = i * 2, row = false } end
    gui.set_items(gui.get_node("list"), items)
  end`;

  test('of 10,000 items has only the rows about its view, which keep what was set in them', async () => {
    const run = await startGui([NODES[0], NODES[1], { ...NODES[2] }], { script });
    const { press, send, state, heard, interaction, all } = run;
    press('ArrowDown', 'Enter');
    send({ pointer: [500, 400] }, ...Array(300).fill({ wheel: -1 }));
    expect(state().nodes.size).toBeLessThan(30);
    expect(all('price').map((node) => node.text)).toContain('704');
    press('ArrowDown', 'ArrowUp', 'Enter');
    expect(heard()).toEqual(['value_changed row #2 true', 'value_changed row #2 false']);
    expect(run.rect(state().nodes.get(interaction().focus))[1]).toBeGreaterThanOrEqual(250);
    press('PageDown', 'PageDown', 'Enter');
    expect(heard()).toEqual([expect.stringMatching(/^value_changed row #(7|8|9|10) true/)]);
    expectToRewind(run, 5);
  });

  test('keeps the focus as its items change, and when its own row goes', async () => {
    const shrinking = `local list, count
      local function show() local items = {} for i = 1, count do items[i] = "n" .. i end gui.set_items(list, items) end
      function init() list, count = gui.get_node("list"), 30 show() gui.scroll_to_item(list, 30, true) end
      local tell = on_message
      function on_message(self, id, message) tell(self, id, message) if id == hash("button_pressed") then count = count - 1 show() end end`;
    const { press, heard } = await startGui([NODES[0], box('row', { parent: 'list' }, [100, 50], { guiButton: {} })], {
      script: shrinking,
    });
    press('Enter', 'Enter', 'ArrowUp', 'Enter', 'Enter');
    expect(heard()).toEqual([30, 29, 27, 27].map((index) => `button_pressed row #${index}`));
  });

  test('takes in an edit of its template during play, and stays where it was scrolled to', async () => {
    const { game, index, send, all, rect } = await startGui(NODES, { script });
    send({ pointer: [500, 400] }, { wheel: -1 }, { wheel: -1 });
    const before = rect(all('row').at(-1));
    const edit = { op: 'set', object: 'price', component: 'node', field: 'fontSize', value: 9 };
    index.project.execute([edit], { document: '/menu.gui.json' });
    reloadGame(game, (await buildBundle(index, { readAsset: async () => new Uint8Array() })).bundle);
    expect([new Set(all('price').map(({ fontSize }) => fontSize)), rect(all('row').at(-1))]).toEqual([
      new Set([9]),
      before,
    ]);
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
