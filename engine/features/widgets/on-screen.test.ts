import { expect, test } from 'vitest';
import { MOVER, object, part, box as shape } from '../../testing/physics';
import { createProject, startGame } from '../../testing/projects';
import { box, guiFiles, HOLDER, startGui } from '../../testing/widgets';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const bindings = [
  ['GamepadLstickRight', 'right'],
  ['GamepadLstickUp', 'up'],
  ['KeyX', 'fire'],
  ['MouseLeft', 'click'],
].map(([trigger, action]) => ({ trigger, action }));
const OPTIONS = {
  settings: { inputBindings: '/a.bindings.json' },
  files: { '/a.bindings.json': { format: 1, bindings } },
  script: `
    function update()
      local held = {}
      for _, name in ipairs({ "right", "up", "fire", "click" }) do
        if input.is_down(name) then held[#held + 1] = ("%s %.1f"):format(name, input.get_value(name)) end
      end
      print(table.concat(held, ", "))
    end`,
};
const controls = (stick = {}, button = {}) => [
  box('stick', { position: [200, 200] }, [200, 200], { guiStick: stick }),
  box('fire', { position: [800, 200] }, [100, 100], { guiTouchButton: { action: 'fire', ...button } }),
];
const [STICK, BUTTON] = [
  [200, 600],
  [800, 600],
];
const finger = (id, at?) => ({ touch: { id, ...(at && { at }) } });
/** As a browser sends it: the first finger is the mouse too. */
const firstFinger = (at) => [finger(0, at), { pointer: at }, { down: 'MouseLeft' }];

async function start(nodes = controls()) {
  const run = await startGui(nodes, OPTIONS);
  return { ...run, after: (...steps) => [run.heard(), run.send(...steps), run.heard()][2] };
}

test('two fingers steer and fire at once, and the game hears no click', async () => {
  const { after } = await start();
  expect(
    after(firstFinger(STICK), finger(0, [237.2, 600]), finger(1, BUTTON), [], finger(0, [200, 0]), finger(1), [
      finger(0),
      { up: 'MouseLeft' },
    ]),
  ).toEqual(['', 'right 0.5', 'right 0.5, fire 1.0', 'right 0.5, fire 1.0', 'up 1.0, fire 1.0', 'up 1.0', '']);
});

test('a tap within one step counts for one, a touch elsewhere is the game’s, and a mouse works too', async () => {
  const { after } = await start();
  expect(after([finger(0, BUTTON), finger(0)], [])).toEqual(['fire 1.0', '']);
  expect(after(firstFinger([500, 100]), finger(0, BUTTON), [finger(0), { up: 'MouseLeft' }])).toEqual([
    'click 1.0',
    'click 1.0',
    '',
  ]);
  expect(after({ pointer: STICK, down: 'MouseLeft' }, { pointer: [900, 600] }, { up: 'MouseLeft' })).toEqual([
    '',
    'right 1.0',
    '',
  ]);
});

test('a direction that is set to none gives nothing', async () => {
  const { after } = await start(controls({ up: '(none)' }));
  expect(after(firstFinger(STICK), finger(0, [200, 0]), finger(0, [900, 600]))).toEqual(['', '', 'right 1.0']);
});

test('a control that no binding hears is warned of once, when it is touched', async () => {
  const { send, problems } = await start(controls({}, { action: '' }));
  send(finger(0, STICK), finger(1, BUTTON), finger(1), finger(1, BUTTON));
  expect(problems).toEqual([expect.stringMatching(/fire: This On-screen button does nothing.* GamepadRpadDown\./)]);
});

test('a floating stick starts from where the thumb lands', async () => {
  const { after } = await start(controls({ floats: true, right: 'fire' }));
  expect(after(finger(0, [280, 600]), finger(0, [380, 600]))).toEqual(['', 'fire 1.0']);
});

test('a control lets go when a modal panel opens over it', async () => {
  const pause = box('pause', { position: [500, 600] }, [200, 100], {
    guiPanel: { startsOpen: false, modal: true, isPauseMenu: true },
  });
  const { after } = await start([...controls(), pause]);
  expect(after(finger(0, BUTTON), { down: 'Escape' }, finger(1, BUTTON))).toEqual([
    'fire 1.0',
    'panel_opened pause',
    '',
    '',
  ]);
});

test.each([true, false])(
  'being hidden opens the pause menu and leaves it open, with pauseWhenHidden: %s',
  async (pauseWhenHidden) => {
    const pause = box('pause', {}, [200, 100], { guiPanel: { startsOpen: false, isPauseMenu: true } });
    const { send, node } = await startGui([pause], { settings: { pauseWhenHidden } });
    send({ hidden: true }, { hidden: false }, { hidden: true });
    expect(node('pause').enabled).toBe(pauseWhenHidden);
  },
);

test('one that is only for touch shows on a touch screen, until a key is pressed', async () => {
  const { node, send } = await start(controls({ onlyOnTouch: true }));
  const shownAfter = (...events) => [send(...events), node('stick').enabled][1];
  expect(
    [[], { touchScreen: true }, { down: 'Escape' }, { down: 'KeyX' }, firstFinger([9, 9])].map((event) =>
      shownAfter(event),
    ),
  ).toEqual([...[false, true, true, false, true]]);
});

test('a held stick survives a rewind', async () => {
  const { game, send, after } = await start();
  send(finger(0, [300, 600]));
  const snapshot = takeSnapshot(game);
  const rest = () => [after([], finger(0)), hashGame(game)];
  const first = rest();
  restoreSnapshot(game, snapshot);
  expect(rest()).toEqual(first);
  expect(first[0]).toEqual(['right 1.0', '']);
});

test('with no actions named, it moves a character that has the usual controls', async () => {
  const hero = object(
    'hero',
    [0, 0],
    part('kinematic', shape(20, 40)),
    { ...MOVER, mode: 'topDown' },
    { id: 'controls', type: 'topDownControls' },
  );
  const { game, world, step } = await startGame([...HOLDER, hero], guiFiles(controls()));
  step();
  game.step([finger(0, [300, 600])]);
  step(30);
  expect(world.transforms.worldPosition(world.find('/hero'))[0]).toBeGreaterThan(100);
});

test('its action follows a rename', () => {
  const { project } = createProject(HOLDER, guiFiles(controls(), OPTIONS));
  project.execute([{ op: 'setData', file: '/a.bindings.json', field: 'bindings[2].action', value: 'shoot' }], {
    document: '/a.bindings.json',
  });
  expect(project.textOf('/menu.gui.json')).toContain('"action": "shoot"');
});
