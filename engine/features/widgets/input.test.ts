import { describe, expect, test } from 'vitest';
import { releasesOf } from '../../replay/recording';
import { createProject } from '../../testing/projects';
import { at, box, button, column, guiFiles, HOLDER, heldBy, inColumn, SETTINGS, startGui } from '../../testing/widgets';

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
