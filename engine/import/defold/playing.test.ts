import { expect, test } from 'vitest';
import { RENDER_STATE } from '../../features/render-script/state';
import { playDefold } from '../../testing/defold';
import { DEFOLD_SAMPLE } from '../../testing/defold-sample';
import { embedded, GAME_PROJECT, instance, linked, property } from '../../testing/defold-text';
import type { Files } from '../../testing/projects';

/** A game whose object `/go` has this script, and any other components. */
const playScript = (script: string, components = '', others = '', files: Files = {}, steps = 3) =>
  playDefold(
    instance('go', linked('script', '/a.script') + components) + others,
    { '/a.script': script, ...files },
    steps,
  );

const ball = (type: string) =>
  embedded(
    'body',
    'collisionobject',
    `type: COLLISION_OBJECT_TYPE_${type} group: "a" mask: "a"
embedded_collision_shape { shapes { shape_type: TYPE_SPHERE index: 0 count: 1 id: "ball" } data: 5 }`,
  );

test('nested collections keep their addresses and their overrides, placed or spawned', async () => {
  const override = (id: string, value: string) =>
    `instance_properties { id: "${id}" properties { id: "script" ${property('n', value)} } }`;
  const { lines, problems } = await playScript(
    `function init() collectionfactory.create("#spawner", nil, nil, { [hash("/pair/left")] = { n = 9 } }) end`,
    embedded('spawner', 'collectionfactory', 'prototype: "/squad.collection"'),
    `name: "world" collection_instances { id: "red" collection: "/squad.collection" position { x: 100 } ${override('pair/left', '7')} }`,
    {
      '/squad.collection': `collection_instances { id: "pair" collection: "/pair.collection" ${override('right', '5')} }`,
      '/pair.collection': `instances { id: "left" prototype: "/unit.go" position { x: 1 } }
${instance('right', linked('script', '/unit.script'))}`,
      '/unit.go': linked('script', '/unit.script'),
      '/unit.script': `go.property("n", 0)
function init(self) print(msg.url(), self.n, go.get_position().x, go.get_parent(), go.get_id("left")) end`,
    },
  );
  expect(problems).toEqual([]);
  expect(lines().sort()).toEqual([
    'url: [world:/collection0/pair/left#script] 9 1 nil hash: [/collection0/pair/left]',
    'url: [world:/collection0/pair/right#script] 5 0 nil hash: [/collection0/pair/left]',
    'url: [world:/red/pair/left#script] 7 101 nil hash: [/red/pair/left]',
    'url: [world:/red/pair/right#script] 5 100 nil hash: [/red/pair/left]',
  ]);
});

test("a property may have any name, and is there before its script's init", async () => {
  const { lines, problems } = await playScript(
    'function init() print(go.get("late#script", "type")) go.set("late#script", "id", 4) end',
    '',
    instance('late', linked('script', '/b.script', property('type', 'orc', 'HASH'))),
    { '/b.script': 'go.property("id", 1) go.property("type", hash("")) function init(self) print(self.id) end' },
  );
  expect([problems, lines()]).toEqual([[], ['hash: [orc]', '4']]);
});

test('a script goes on after an error, and a lost message only warns', async () => {
  const { lines, problems } = await playScript(`function init() msg.post("/nobody", "hello") print(type(hash("a"))) end
function update(self) self.n = (self.n or 0) + 1 assert(self.n > 1, "first") print(self.n) end`);
  expect(lines()).toEqual(['userdata', '2', '3']);
  expect(problems).toEqual([expect.stringMatching(/warning: "hello" was posted to/), expect.stringMatching(/first/)]);
});

test('a deleted object does not leave a trigger', async () => {
  const { lines, problems } = await playScript(
    `function on_message(_, id, message)
  if id == hash("trigger_response") then print(message.enter) go.delete(message.other_id) end
end`,
    ball('TRIGGER'),
    instance('bullet', ball('KINEMATIC')),
    {},
    6,
  );
  expect([problems, lines()]).toEqual([[], ['true']]);
});

test('a shape is found by its name', async () => {
  const { lines } = await playScript(
    `function init()
  physics.set_shape("#body", "ball", { type = physics.SHAPE_TYPE_SPHERE, diameter = 30 })
  print(physics.get_shape("#body", "ball").diameter)
end`,
    ball('KINEMATIC'),
  );
  expect(lines()).toEqual(['30']);
});

test('particles outlive their object', async () => {
  const { world, step, problems } = await playScript(
    'function init() particlefx.play("#fx") timer.delay(0.2, false, function() particlefx.stop("#fx") go.delete() end) end',
    linked('fx', '/sparks.particlefx'),
    '',
    Object.fromEntries(Object.entries(DEFOLD_SAMPLE).filter(([path]) => /sparks|^.tiles/.test(path))),
    20,
  );
  const count = () => [...world.components.all({ name: 'particleFx' })].length;
  expect([problems, count()]).toEqual([[], 1]);
  step(60);
  expect(count()).toBe(0);
});

test('a bitmap font is measured by its glyphs', async () => {
  const { lines, problems } = await playScript(
    'function init() local size = resource.get_text_metrics("/pixels.font", "A A") print(size.width, size.height) end',
    embedded('label', 'label', 'font: "/pixels.font"'),
    '',
    Object.fromEntries(Object.entries(DEFOLD_SAMPLE).filter(([path]) => /pixels|tiles.png/.test(path))),
  );
  expect([problems, lines()]).toEqual([[], ['22 10']]);
});

test('older spellings still work', async () => {
  const { lines, problems } = await playScript(
    'function init() camera.release_focus("#eye") print(math.frexp(-12)) end function update() print(camera.get_enabled("#eye")) end',
    embedded('eye', 'camera', ''),
    '',
    {},
    1,
  );
  expect([problems, lines()]).toEqual([[], ['-0.75 4', 'false']]);
});

test('@system: exits, and says what a page cannot do', async () => {
  const { world, problems } = await playScript(
    'function init() msg.post("@system:", "set_vsync", {}) msg.post("@system:", "exit", { code = 0 }) end',
  );
  expect([world.state.enabled, problems]).toEqual([
    false,
    [expect.stringMatching(/warning: "set_vsync" has no effect/)],
  ]);
});

test('custom resources are carried, and zlib undoes itself', async () => {
  const { lines } = await playScript(
    'function init() print(zlib.inflate(zlib.deflate(sys.load_resource("/data/" .. 1 .. ".txt")))) end',
    '',
    '',
    { '/game.project': `${GAME_PROJECT}[project]\ncustom_resources = data`, '/data/1.txt': 'hello' },
  );
  expect(lines()).toEqual(['hello']);
});

test('a render script may put a setting in a vector, and set its viewport before its target', async () => {
  const { game, problems } = await playDefold('', {
    '/game.project': `${GAME_PROJECT}render = /a.renderc\n[render]\nclear_color_red = 0.5`,
    '/a.render':
      'script: "/a.render_script" materials { name: "model" material: "/builtins/materials/model.material" }',
    '/a.render_script': `function init(self)
  self.target = render.render_target({ [render.BUFFER_COLOR_BIT] = { format = render.FORMAT_RGBA, width = 8, height = 2 } })
end
function update(self)
  local color = vmath.vector4()
  color.x = sys.get_config("render.clear_color_red", 0)
  render.set_viewport(0, 0, 8, 1)
  render.set_render_target(self.target)
  render.clear({ [render.BUFFER_COLOR_BIT] = color })
end`,
  });
  expect(problems).toEqual([]);
  expect(game.resource(RENDER_STATE).recorded).toMatchObject([
    { color: [0.5, 0, 0, 0], pen: { viewport: { w: 1, h: 0.5 } } },
  ]);
});
