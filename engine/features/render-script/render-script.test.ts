import { expect, test } from 'vitest';
import { startLua } from '../../testing/lua';
import { reloadGame } from '../../world/reload';
import { defaultView } from '../../world/view';
import { drawing } from './drawing';
import { RENDER_STATE } from './state';
import template from './template.lua?raw';

const start = (render, game = '') =>
  startLua(game, { files: { '/diorama.json': { format: 1, renderScript: '/a.render.lua' }, '/a.render.lua': render } });
const recorded = (game) => game.resource(RENDER_STATE).recorded;

test('a new render script records the default order, before the first step too', async () => {
  const { game, problems } = await start(template);
  expect(problems).toEqual([]);
  expect(recorded(game).map(({ op, tags, pen }) => [tags?.[0] ?? op, pen.camera])).toEqual([
    ['clear', 'main'],
    ['model', 'main'],
    ['tile', 'main'],
    ['particle', 'main'],
    ['gui', undefined],
  ]);
});

test('each command keeps the state that it was recorded under, and update runs once a step', async () => {
  const { game, step, log, problems } = await start(`function update(self)
    print("update")
    local all, constants = render.predicate({ hash("tile") }), render.constant_buffer()
    constants.glow = vmath.vector4(1, 2, 3, 4)
    render.set_viewport(960, 0, 960, 540)
    render.enable_state(graphics.STATE_DEPTH_TEST)
    render.draw(all, { constants = constants })
    render.disable_state(render.STATE_DEPTH_TEST)
    render.draw(all)
  end`);
  step(2);
  expect([log.length, problems]).toEqual([3, []]);
  expect(recorded(game)).toMatchObject([
    {
      tags: ['tile'],
      constants: { glow: [1, 2, 3, 4] },
      pen: { viewport: { x: 0.5, y: 0, w: 0.5, h: 0.5 }, states: { enabled: { depth_test: true } } },
    },
    { constants: undefined, pen: { states: { enabled: { depth_test: false } } } },
  ]);
});

test('it hears messages to @render: and changes of the window', async () => {
  const { game, log } = await start(
    'function on_message(self, id, message) print(id == hash("flash"), message.power or message.width) end',
    'function init() msg.post("@render:", "flash", { power = 3 }) end',
  );
  game.step([{ screen: [800, 600] }]);
  expect(log).toEqual(['true\t3', 'false\t800']);
});

test('a failure names its line and leaves the default order, until a reload mends it', async () => {
  const { game, step, problems } = await start(
    'function update()\n render.draw_scene()\n render.enable_material("no")\nend',
  );
  expect(problems).toEqual([expect.stringMatching(/^\/a.render.lua:3: .*no material "no"/)]);
  expect(recorded(game)).toEqual([]);
  const texts = { ...game.bundle.texts, '/a.render.lua': 'function update() render.draw_scene() end' };
  reloadGame(game, { ...game.bundle, texts });
  step();
  expect(recorded(game)).toMatchObject([{ op: 'scene' }]);
});

test('with no render script, @render: takes the default messages and refuses the rest', async () => {
  const { game, problems } = await startLua(`function init()
    msg.post("@render:", "clear_color", { color = vmath.vector4(1, 0, 0, 1) })
    msg.post("@render:", "clear_colour")
  end`);
  expect(game.resource(RENDER_STATE).clearColor).toEqual([1, 0, 0, 1]);
  expect(problems).toEqual([expect.stringContaining('Did you mean "clear_color"?')]);
  expect((await startLua('function init() render.draw_scene() end')).problems).toEqual([
    expect.stringContaining('only in a render script'),
  ]);
});

test('a posted text is drawn for one step, down and to the right of its position', async () => {
  const { game, step, problems } = await startLua(`function update(self)
    if not self.done then msg.post("@render:", "draw_debug_text", { text = 7, position = vmath.vector3(480, 810, 0) }) end
    self.done = true
  end`);
  const textures = { painted: () => ({ id: 1, width: 96, height: 27 }) };
  const frame = { screen: [960, 540], views: [defaultView([960, 540])], textures } as never;
  const quads = () =>
    drawing.commands(game, frame).flatMap((command) => (command.op === 'mesh' ? [command.lens.projection] : []));
  step();
  expect(problems).toEqual([]);
  const [m] = quads();
  const edges = { left: m[12] - m[0], right: m[12] + m[0], top: m[13] + m[5], bottom: m[13] - m[5] };
  expect(Object.values(edges).map((edge) => edge.toFixed(2))).toEqual(['-0.50', '-0.30', '0.50', '0.40']);
  step();
  expect(quads()).toEqual([]);
});

test('posted lines are seen through the view that the script had at draw_debug3d', async () => {
  const { game, step, problems } = await start(
    `function update()
      render.set_view(vmath.matrix4_translation(vmath.vector3(7, 0, 0)))
      render.draw_debug3d()
      render.set_view(vmath.matrix4())
    end`,
    `function update()
      msg.post("@render:", "draw_line", { start_point = vmath.vector3(), end_point = vmath.vector3(1), color = vmath.vector4(1) })
    end`,
  );
  step();
  const frame = { screen: [960, 540], views: [defaultView([960, 540])], textures: {} } as never;
  const lines = drawing.commands(game, frame).find((command) => command.op === 'mesh');
  expect({ problems, x: lines.lens.view[12] }).toEqual({ problems: [], x: 7 });
});
