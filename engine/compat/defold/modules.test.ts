// Defold's reference for the modules of objects and components, a row for each default or tolerance that games count on.
import { describe } from 'vitest';
import { bodyOf, factoryOf, guiOf, renderScriptOf, SPRITE, testRules } from '../../testing/defold-rules';
import { embedded, GAME_PROJECT, instance } from '../../testing/defold-text';

const init = (body: string) => `function init(self) ${body} end`;
const after = (seconds: number, body: string) => `timer.delay(${seconds}, false, function() ${body} end)`;
const ROUND = 'local function round(x) return math.floor(x + 0.5) end\n';

/** The same rules hold for an object and for a GUI node, which is `it` here. */
const ANIMATED = {
  go: (body: string) => ({
    script: `${ROUND}${init(`local it = "."
      local function move(name, to, seconds, delay, done) go.animate(it, name, go.PLAYBACK_ONCE_FORWARD, to, go.EASING_LINEAR, seconds, delay, done) end
      local function cancel(name) go.cancel_animations(it, name) end
      local function place() local at = go.get_position() print(round(at.x), round(at.y)) end
      local function put(x) go.set_position(vmath.vector3(x, 0, 0)) end
      ${body}`)}`,
    steps: 70,
  }),
  gui: (body: string) => ({
    script: '',
    ...guiOf(
      `${ROUND}${init(`local it = gui.get_node("box")
      local function move(name, to, seconds, delay, done) gui.animate(it, name, to, gui.EASING_LINEAR, seconds, delay, done) end
      local function cancel(name) gui.cancel_animations(it, name) end
      local function place() local at = gui.get_position(it) print(round(at.x), round(at.y)) end
      local function put(x) gui.set_position(it, vmath.vector3(x, 0, 0)) end
      ${body}`)}`,
    ),
    steps: 70,
  }),
};
const DIAGONAL = 'move("position", vmath.vector3(60, 60, 0), 1, 0, function() print("done") end)';

describe.each(Object.entries(ANIMATED))('%s.animate', (module, animated) =>
  testRules({
    'a part takes over from the whole, whose other parts and callback go on': {
      ...animated(`${DIAGONAL} ${after(0.25, 'move("position.x", 0, 0.1)')} ${after(1.1, 'place()')}`),
      defold: 'done, 0 60',
      otherwise: module === 'go' ? '0 15' : '0 14',
    },
    'cancelling a part leaves the rest': {
      ...animated(`${DIAGONAL} cancel("position.x") ${after(1.1, 'place()')}`),
      defold: 'done, 0 60',
      otherwise: '0 0',
    },
    'the whole takes over from a part, whose callback never comes': {
      ...animated(`move("position.x", 9, 0.5, 0, function() print("part") end) ${DIAGONAL} ${after(1.1, 'place()')}`),
      defold: 'done, 60 60',
    },
    'the start value is read at the first step': {
      ...animated(
        'move("position.x", 0, 1) put(600) timer.delay(0.5, false, function() print(round((it == "." and go.get_position() or gui.get_position(it)).x / 100)) end)',
      ),
      defold: '3',
      otherwise: '0',
    },
    'a time below 0 counts as 0': {
      ...animated(`move("position.x", 5, -1, -1) ${after(0.1, 'place()')}`),
      defold: '5 0',
      otherwise: 'error',
    },
    'a delayed animation takes over when it starts on an object, and at once on a node': {
      ...animated(`move("position.x", 60, 0.5, 0, function() print("first") end) move("position.x", 0, 0.1, 0.75)`),
      defold: module === 'go' ? 'first' : '',
      otherwise: 'first',
    },
  }),
);

describe('go', () =>
  testRules({
    'every animation has moved before any calls back': {
      script:
        init(`go.animate(".", "position.x", go.PLAYBACK_ONCE_FORWARD, 5, go.EASING_LINEAR, 0, 0, function() print(go.get_position().y) end)
        go.animate(".", "position.y", go.PLAYBACK_ONCE_FORWARD, 7, go.EASING_LINEAR, 0)`),
      defold: '7',
      otherwise: '0',
    },
    'a number scales all three axes, and animates them': {
      script: init(`go.set_scale(2) print(go.get_scale().z)
        go.animate(".", "scale", go.PLAYBACK_ONCE_FORWARD, 3, go.EASING_LINEAR, 0, 0, function() print(go.get_scale().y) end)`),
      defold: '2, 3',
    },
    'deleting a table passes over the ids that are gone, and one id that is gone is an error': {
      script: init(
        `print((pcall(go.delete, "nobody"))) go.delete({ "nobody", "other" }) ${after(0.02, 'print(go.exists("other"))')}`,
      ),
      objects: instance('other', ''),
      defold: 'false, false, warning',
      otherwise: 'false, error',
    },
    'children outlive their parent unless the delete is recursive': {
      script: init(`go.delete("a") go.delete("c", true) ${after(0.02, 'print(go.exists("b"), go.exists("d"))')}`),
      objects: ['a', 'c'].map((id, i) => instance(id, '', `children: "${'bd'[i]}"`) + instance('bd'[i], '')).join(''),
      defold: 'true false',
    },
    'set_parent takes effect after the call': {
      script: init('go.set_parent(".", "other") print(go.get_parent())'),
      objects: instance('other', ''),
      defold: 'nil',
      otherwise: 'hash: [/other]',
    },
    'a world position is not moved by the script that reads it': {
      script: init('go.set_position(vmath.vector3(5, 0, 0)) print(go.get_world_position().x)'),
      defold: '0',
      otherwise: '5',
    },
  }));

/** Prints where a rotation takes the x axis. */
const POINT = `${ROUND}local function point(q) local v = vmath.rotate(q, vmath.vector3(1, 0, 0)) print(round(v.x), round(v.y), round(v.z)) end\n`;

describe('euler angles', () =>
  testRules({
    'those of an object and of vmath turn about z before y': {
      script:
        POINT +
        init(
          'go.set(".", "euler", vmath.vector3(0, 180, 90)) point(go.get_rotation()) point(vmath.euler_to_quat(0, 180, 90))',
        ),
      defold: '0 1 0, 0 1 0',
      otherwise: '0 -1 0, 0 -1 0',
    },
    'they are read back from a rotation, also past a quarter turn about y or z': {
      script:
        ROUND +
        init(`for _, q in ipairs({ vmath.quat_rotation_y(2) * vmath.quat_rotation_z(0.5) * vmath.quat_rotation_x(1), vmath.quat_rotation_z(2) }) do
          go.set_rotation(q) local e = go.get(".", "euler") print(round(e.x), round(e.y), round(e.z))
        end`),
      defold: '57 115 29, 0 0 115',
    },
    'a node has those of its file, and a script changes one at a time': {
      script: '',
      components: guiOf('').components,
      files: {
        '/a.gui': 'script: "/a.gui_script" nodes { id: "box" rotation { y: 180 z: 30 } }',
        '/a.gui_script':
          POINT +
          init(`local box = gui.get_node("box") print(round(gui.get_euler(box).z))
          gui.set(box, "euler.z", 90) point(gui.get_rotation(box))`),
      },
      defold: '30, 0 1 0',
    },
  }));

describe('timer', () =>
  testRules({
    'one of no delay that repeats fires in each frame, until it cancels itself': {
      script: init(
        'self.n = 0 timer.delay(0, true, function(_, handle) self.n = self.n + 1 print(self.n) if self.n == 2 then timer.cancel(handle) end end)',
      ),
      defold: '1, 2',
    },
    'cancelling one that has ended, or the invalid handle, gives false': {
      script: init(
        `local handle = timer.delay(0, false, function() end) ${after(0.02, 'print(timer.cancel(handle), timer.cancel(timer.INVALID_TIMER_HANDLE))')}`,
      ),
      defold: 'false false',
    },
    'it ends with its script': { script: init(`${after(0.02, 'print("late")')} go.delete()`), defold: '' },
  }));

describe('factory', () =>
  testRules({
    "a copy takes the place and the scale of the factory's object, and passes over properties that it lacks": {
      script: init(
        'go.set_position(vmath.vector3(4, 0, 0)) go.set_scale(2) timer.delay(0.02, false, function() factory.create("#factory", nil, nil, { n = 3, other = 1 }) end)',
      ),
      ...factoryOf(
        'go.property("n", 0) function init(self) print(go.get_position().x, go.get_scale().x, self.n, self.other) end',
      ),
      defold: '4 2 3 nil',
    },
  }));

describe('sprite, label and sound', () =>
  testRules({
    'a missing animation or component is logged, and the script goes on': {
      script: init(`sprite.play_flipbook("#sprite", "fly") msg.post("#sprite", "play_animation", { id = hash("swim") })
        label.set_text("#label", "a") sound.play("#sound") print("on")`),
      ...SPRITE,
      defold: 'on, warning, warning, warning, warning',
      otherwise: 'error',
    },
    'an unknown option is passed over': {
      script: init('sprite.play_flipbook("#sprite", "walk", function(_, id) print(id) end, { speed = 2 })'),
      ...SPRITE,
      defold: 'hash: [animation_done], warning',
      otherwise: 'error',
    },
    'without a callback the end of an animation is posted, with its last tile': {
      script: `${init('sprite.play_flipbook("#sprite", hash("walk"))')} function on_message(_, id, message) print(id, message.id, message.current_tile) end`,
      ...SPRITE,
      defold: 'hash: [animation_done] hash: [walk] 2',
    },
    'the borders of a sprite are its slice': {
      script: init('go.set("#sprite", "slice", vmath.vector4(1, 2, 3, 4)) print(go.get("#sprite", "slice.z"))'),
      ...SPRITE,
      defold: '3',
    },
    'the meters of a silent group read 0': {
      script: init('print(sound.get_rms("master", 0.1)) print(sound.get_peak("master", 0.1))'),
      components: embedded('sound', 'sound', ''),
      defold: '0 0, 0 0',
      here: '0 0, 0 0, warning, warning',
    },
    'a sprite has a size, and a texture that resource functions take': {
      script: init(
        'print(go.get("#sprite", "size").x, resource.get_texture_info(go.get("#sprite", "texture0")).width)',
      ),
      ...SPRITE,
      defold: '8 16',
    },
  }));

const RAY = 'physics.raycast(vmath.vector3(500, 0, 0), vmath.vector3(0, 0, 0), { hash("a") })';
const VELOCITY = 'go.get("#body", "linear_velocity").x';
const give = (x: number) => `go.set("#body", "linear_velocity", vmath.vector3(${x}, 0, 0))`;

describe('physics', () =>
  testRules({
    'a shape takes the smaller of its scales': {
      script: ROUND + init(after(0.02, `print(round(${RAY}.position.x))`)),
      objects: instance('wall', bodyOf('STATIC'), 'scale3 { x: 8 y: 2 z: 1 }'),
      defold: '20',
      otherwise: '80',
    },
    'friction is the geometric mean of the two sides': {
      // It loses friction times gravity of its speed in a second.
      script: ROUND + init(`${after(0.2, give(300))} ${after(1.2, `print(round((300 - ${VELOCITY}) / 20) * 20)`)}`),
      components: bodyOf('DYNAMIC', 'friction: 0.1 locked_rotation: true'),
      objects: instance('floor', bodyOf('STATIC', 'friction: 0.9', 'TYPE_BOX', [1000, 10, 10]), 'position { y: -20 }'),
      files: { '/game.project': `${GAME_PROJECT}[physics]\ngravity_y = -600` },
      steps: 75,
      defold: '180',
      otherwise: '60',
    },
    'a force or a velocity does not move a kinematic body, and is no error': {
      script: init(`${give(100)} physics.wakeup("#body")
        msg.post("#body", "apply_force", { force = vmath.vector3(9, 0, 0), position = vmath.vector3() })
        ${after(0.02, 'print(go.get_position().x)')}`),
      components: bodyOf('KINEMATIC'),
      defold: '0',
      otherwise: 'error',
    },
    'a body that is being enabled keeps the velocity that it is given, and loses it when disabled': {
      script: init(`msg.post("#body", "disable") ${after(0.02, `msg.post("#body", "enable") ${give(100)}`)}
        ${after(0.05, `print(${VELOCITY}) msg.post("#body", "disable")`)} ${after(0.08, `print(${VELOCITY})`)}`),
      components: bodyOf('DYNAMIC'),
      steps: 6,
      defold: '100, 0',
    },
    'a ray passes through a trigger, and a miss gives nil': {
      script: init(after(0.02, `print(${RAY})`)),
      objects: instance('zone', bodyOf('TRIGGER')),
      defold: 'nil',
    },
    'two kinematic bodies are told of their contact, with its normal and depth': {
      script: `${ROUND} function on_message(_, id, message)
        if id == hash("contact_point_response") then print(round(message.normal.x), round(message.distance), message.group) end
      end`,
      components: bodyOf('KINEMATIC', '', 'TYPE_SPHERE', [10]),
      objects: instance('wall', bodyOf('KINEMATIC'), 'position { x: 15 }'),
      steps: 1,
      defold: '-1 5 hash: [a]',
    },
  }));

describe('camera', () =>
  testRules({
    "it has Defold's properties, in Defold's units": {
      script:
        init(`for _, name in ipairs({ "near_z", "far_z", "fov" }) do print(string.format("%g", go.get("#eye", name))) end
        print(types.is_matrix4(go.get("#eye", "projection")), types.is_matrix4(go.get("#eye", "view")))`),
      components: embedded('eye', 'camera', 'fov: 0.5 near_z: 2 far_z: 50'),
      defold: '2, 50, 0.5, true true',
    },
    'in perspective it keeps its own aspect ratio, until that is made automatic': {
      script:
        init(`local function shape() local m = camera.get_projection("#eye") return string.format("%g", m.m11 / m.m00) end
        print(camera.get_auto_aspect_ratio("#eye"), camera.get_aspect_ratio("#eye"), shape())
        camera.set_auto_aspect_ratio("#eye", true) print(shape())`),
      components: embedded('eye', 'camera', 'aspect_ratio: 2 fov: 0.5'),
      files: { '/game.project': `${GAME_PROJECT}[display]\nwidth = 300\nheight = 100` },
      defold: 'false 2 2, 3',
    },
    'set_camera can make it orthographic': {
      script: init(`msg.post("#eye", "set_camera", { orthographic_projection = 1, orthographic_zoom = 2 })
        ${after(0.02, 'print(camera.get_projection("#eye").m33, camera.get_orthographic_auto_zoom("#eye"))')}`),
      components: embedded('eye', 'camera', 'auto_aspect_ratio: 1'),
      defold: '1 1',
    },
  }));

describe('render', () =>
  testRules({
    'a render target file is used by its name': {
      script: '',
      files: {
        ...renderScriptOf(
          init(`render.set_render_target("glow") render.set_render_target(render.RENDER_TARGET_DEFAULT)
          render.enable_texture(0, hash("glow"), graphics.BUFFER_TYPE_DEPTH_BIT)
          print(render.get_render_target_height("glow"), (pcall(render.set_render_target, "other")))`),
        ),
        '/a.render': 'script: "/a.render_script" render_resources { name: "glow" path: "/a.render_target" }',
        '/a.render_target':
          'color_attachments { width: 64 height: 32 format: TEXTURE_FORMAT_RGBA } depth_stencil_attachment { width: 64 height: 32 }',
      },
      defold: '32 false',
    },
    'a render script does not hear of the texts that are drawn': {
      script: init(
        'msg.post("@render:", "draw_text", { text = "a", position = vmath.vector3() }) msg.post("@render:", "draw_more")',
      ),
      files: renderScriptOf('function on_message(_, id) print(id) end'),
      defold: 'hash: [draw_more]',
    },
  }));

describe('input', () =>
  testRules({
    'the bindings that Defold never triggers on a desktop come in with no warning': {
      script: init('print("on")'),
      files: {
        '/input/game.input_binding': `key_trigger { input: KEY_EXCLAIM action: "a" } text_trigger { input: MARKED_TEXT action: "b" }
          gamepad_trigger { input: GAMEPAD_CONNECTED action: "c" } gamepad_trigger { input: GAMEPAD_RAW action: "d" }`,
      },
      defold: 'on',
    },
  }));
