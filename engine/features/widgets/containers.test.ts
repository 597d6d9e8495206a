import { describe, expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { expectToRewind } from '../../testing/rewinding';
import { at, box, button, column, heldBy, inColumn, startGui } from '../../testing/widgets';
import { reloadGame } from '../../world/reload';
import { placeAll } from '../gui/placement';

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

  test('one that pauses does so in a game that also scales its time', async () => {
    const script =
      'function init() time.set_scale(0.5) end function update(self, dt) print(dt * 60, time.get_effective_scale()) end';
    const { press, step, log } = await startGui(NODES, { script });
    const scaleAfter = (...keys) => {
      press(...keys);
      step(2);
      return log.at(-1).split(/\s+/).map(Number);
    };
    expect([scaleAfter('ArrowDown', 'Enter'), scaleAfter('Escape')]).toEqual([
      [0, 0],
      [0.5, 0.5],
    ]);
  });

  test('a list that is filled as its panel opens has the focus on its first row', async () => {
    const list = box('list', { parent: 'dialog' }, [200, 200], { guiList: {} });
    const nodes = [...NODES.slice(0, 3), list, inColumn('list', 'row', 'guiButton'), NODES[4]];
    const script = `function on_message(self, id)
      if id == hash("panel_opened") then gui.set_items(gui.get_node("list"), { "a", "b" }) end
    end`;
    const { press, step, focus } = await startGui(nodes, { script });
    press('ArrowDown', 'Enter');
    step(2);
    expect(focus()).toBe('row');
  });

  test('a modal one holds the focus and the pointer, stops time, and gives all of it back', async () => {
    const run = await startGui(NODES);
    const { press, focus, game } = run;
    game.state.timeScale = 0.5;
    press('ArrowDown', 'Enter', 'ArrowLeft', 'ArrowUp');
    run.send({ pointer: run.point('play'), down: 'MouseLeft' });
    expect([focus(), game.timeScale, heldBy(run)]).toEqual(['yes', 0, []]);
    run.send({ up: 'MouseLeft' });
    press('Escape');
    expect([focus(), game.timeScale]).toEqual(['options', 0.5]);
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
