import { describe, expect, it } from 'vitest';
import { createProject, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { clipped, rectangle, signedArea } from './drawing/polygons';

const node = (id, position, more = {}, parent?, ...others) => ({
  id,
  parent,
  position,
  components: [{ id: 'node', type: 'guiBox', ...more }, ...others],
});
const HOLDER = [{ id: 'ui', components: [{ id: 'hud', file: '/hud.gui.json' }] }];
const SQUARE = { format: 1, name: 'Test', designSize: [1000, 500] };

function filesOf(nodes, source, { settings = {}, files = {}, script = '/hud.lua' } = {}) {
  const gui = {
    id: 'gui',
    components: [
      { id: 'settings', type: 'guiSettings', ...settings },
      { id: 'script', file: script },
    ],
  };
  return {
    '/diorama.json': SQUARE,
    '/hud.gui.json': { format: 1, objects: [gui, ...nodes] },
    [script]: source,
    ...files,
  };
}

async function start(nodes, source, options?) {
  const started = await startGame(HOLDER, filesOf(nodes, source, options));
  const lines = () => {
    expect(started.problems).toEqual([]);
    return started.log.splice(0).map((line) => line.replaceAll('\t', ' '));
  };
  return { ...started, lines };
}

const WHERE = 'local function where(id) local p = gui.get_screen_position(gui.get_node(id)) print(p.x, p.y) end';

describe('placement', () => {
  it('centres the design area on a wider screen, and moves anchored and stretched nodes with the screen', async () => {
    const nodes = [
      node('plain', [100, 100]),
      node('anchored', [100, 100], { xAnchor: 'left' }),
      node('zoomed', [100, 100], { adjustMode: 'zoom' }),
      node('bar', [100, 100], { adjustMode: 'stretch' }),
      node('end', [50, 0], { xAnchor: 'right' }, 'bar'),
      node('middle', [50, 0], {}, 'bar'),
    ];
    const { game, lines } = await start(
      nodes,
      `${WHERE} function update() for id in ("plain anchored zoomed end middle"):gmatch("%a+") do where(id) end end`,
    );
    game.step([{ screen: [2000, 500] }]);
    expect(lines()).toEqual(['600 100', '200 100', '200 -50', '300 100', '250 100']);
  });

  it('picks by pivot, rotation and screen, in the units of an action', async () => {
    const { game, lines } = await start(
      [{ ...node('a', [500, 250], { size: [100, 20], pivot: 'left' }), rotation: 90 }],
      `function init() msg.post(".", "acquire_input_focus") end
       function on_input(self, id, action) if not id then print(gui.pick_node(gui.get_node("a"), action.x, action.y)) end end`,
    );
    game.step([{ screen: [2000, 500] }]);
    for (const pointer of [
      [1005, 160],
      [1015, 160],
      [1000, 260],
    ])
      game.step([{ pointer }]);
    expect(lines()).toEqual(['true', 'false', 'false']);
  });

  it('keeps distances from anchors in a layout that says so, and only there', async () => {
    const nodes = [node('corner', [960, 460], { xAnchor: 'right', yAnchor: 'top' }), node('middle', [500, 250])];
    const layouts = [
      { name: 'Kept', size: [400, 800], keepsAnchors: true },
      { name: 'Plain', size: [400, 800] },
    ];
    const source = `function init(self)
      for _, layout in ipairs({ "Kept", "Plain" }) do
        gui.set_layout(layout)
        for _, id in ipairs({ "corner", "middle" }) do local p = gui.get_position(gui.get_node(id)) print(p.x, p.y) end
      end
    end`;
    const { game, lines } = await start(nodes, source, { settings: { layouts, layoutChoice: 'byScript' } });
    game.step();
    expect(lines()).toEqual(['360 760', '200 400', '960 460', '500 250']);
  });

  it('switches to the closest layout, and keeps what no layout changes', async () => {
    const variant = { id: 'tall', type: 'guiVariant', layout: 'Tall', changes: { position: [10, 20, 0] } };
    const { game, lines } = await start(
      [node('a', [100, 100], {}, undefined, variant)],
      `${WHERE} function init() gui.set_alpha(gui.get_node("a"), 0.5) end
       function on_message(self, id, m) print(m.id, gui.get_width(), gui.get_alpha(gui.get_node("a"))) where("a") end`,
      { settings: { layouts: [{ name: 'Tall', size: [200, 400] }] } },
    );
    game.step([{ screen: [400, 800] }]);
    game.step([{ screen: [1000, 500] }]);
    expect(lines()).toEqual(['hash: [Tall] 200 0.5', '20 40', 'hash: [] 1000 0.5', '100 100']);
  });

  it('expands templates with their overrides, and dissolves a group into its children', async () => {
    const button = { format: 1, objects: [node('label', [5, 0], { type: 'guiText', text: 'OK' })] };
    const { lines } = await start(
      [
        { id: 'a', prefab: '/button.gui.json', position: [100, 0], overrides: { 'label#node': { text: 'Go' } } },
        { ...node('b', [200, 0], { type: 'guiGroup', dissolve: true }), prefab: '/button.gui.json', scale: [2, 2, 1] },
      ],
      `function init() for _, id in ipairs({ "a/label", "b/label" }) do local n = gui.get_node(id)
        print(gui.get_text(n), gui.get_position(n).x, gui.get_parent(n) ~= nil) end end`,
      { files: { '/button.gui.json': button } },
    );
    expect(lines()).toEqual(['Go 5 true', 'OK 210 false']);
  });
});

describe('scripts', () => {
  it('make, clone, order, reparent and delete nodes', async () => {
    const { lines } = await start(
      [node('a', [100, 0]), node('b', [10, 0], {}, 'a')],
      `function init()
        local copies = gui.clone_tree(gui.get_node("a"))
        print(gui.get_parent(copies[hash("b")]) == copies[hash("a")], gui.get_index(copies[hash("a")]))
        local made = gui.new_pie_node(vmath.vector3(130, 7, 0), vmath.vector3(5, 5, 0))
        gui.move_below(made, nil) print(gui.get_index(made), gui.get_type(made) == gui.TYPE_PIE)
        gui.set_parent(made, gui.get_node("b"), true) print(gui.get_position(made))
        print(pcall(gui.set_parent, gui.get_node("a"), made))
        gui.delete_node(gui.get_node("a")) print(pcall(gui.get_size, made))
        print(pcall(gui.get_node, "c"))
      end`,
    );
    expect(lines()).toEqual([
      'true 1',
      '0 true',
      'vmath.vector3(20, 7, 0)',
      'false gui.set_parent: "a" cannot go under itself, or under one of its own children.',
      'false gui.get_size: The node has been deleted, or belongs to another GUI.',
      expect.stringContaining('/hud.gui.json has no node "c".'),
    ]);
  });

  it('animate while the node is enabled, and resume from a snapshot', async () => {
    const { game, step, lines } = await start(
      [node('a', [0, 0]), node('off', [0, 0], { enabled: false })],
      `function init() for _, id in ipairs({ "a", "off" }) do
          gui.animate(gui.get_node(id), "position.x", 60, gui.EASING_LINEAR, 1, 0, function(self, n) print("done", gui.get_id(n)) end) end
        timer.delay(0.5, false, function() print(gui.get_position(gui.get_node("a")).x // 1) end) end`,
    );
    step(20);
    const snapshot = takeSnapshot(game);
    step(50);
    const end = hashGame(game);
    expect(lines()).toEqual([expect.stringMatching(/^(28|29)$/), 'done hash: [a]']);
    restoreSnapshot(game, snapshot);
    step(50);
    expect(hashGame(game)).toBe(end);
  });

  it('play flipbooks and effects to their end, and make textures from any bytes', async () => {
    const png = Buffer.from('89504e470d0a1a0a0000000d494844520000004000000010', 'hex');
    const atlas = {
      format: 1,
      sheets: [{ image: '/s.png', columns: 2 }],
      animations: [{ name: 'go', playback: 'onceForward', frames: ['s_1', 's_2'] }],
    };
    const effect = { format: 1, emitters: [{ emission: { burst: 3 }, lifetime: [0.3, 0.3] }] };
    const { step, lines } = await start(
      [
        node('a', [0, 0], { sizeMode: 'auto' }),
        node('fx', [0, 0], { type: 'guiParticles', particles: '/a.particles.json' }),
      ],
      `function init() local a = gui.get_node("a")
        print(gui.new_texture("t", 2, 1, "rgb", "\\255\\0\\200\\1\\2\\3"), gui.new_texture("u", 2, 1, "rgb", "short"))
        gui.set_texture(a, "t") print(gui.get_size(a).x)
        gui.set_texture(a, "art") gui.play_flipbook(a, "go", function() print(gui.get_texture(a), gui.get_size(a).x) end)
        gui.play_particlefx(gui.get_node("fx"), function(_, _, _, state) if state == 0 then print("asleep") end end)
      end`,
      {
        settings: { resources: [{ name: 'art', file: '/a.atlas.json' }] },
        files: { '/s.png': png, '/a.atlas.json': atlas, '/a.particles.json': effect },
      },
    );
    step(30);
    expect(lines()).toEqual(['true false 3', '2', 'hash: [art] 32', 'asleep']);
  });

  it.each([
    [
      '/hud.lua',
      'function update() print("tick") end function on_message(_, id) print(id == hash("hi") and gui.get_text(gui.get_node("t")) or "other") end function final() print("bye") end',
    ],
    [
      '/hud.ts',
      `import { defineScript, gui } from 'diorama';
       export default defineScript({ update() { console.log('tick'); }, final() { console.log('bye'); },
         onMessage(_, id) { console.log(id === 'hi' ? gui.getText(gui.getNode('t')) : 'other'); } });`,
    ],
  ])("share their GUI's address, enabling and life: %s", async (script, source) => {
    const { world, step, lines } = await start([node('t', [0, 0], { type: 'guiText' })], source, { script });
    const to = { world: 1, entity: world.find('/ui'), component: 'hud' };
    step();
    world.post({ to, name: 'disable' });
    world.post({ to, name: 'hi' });
    step(3);
    world.destroy(to.entity);
    expect(lines()).toEqual(['tick', 'other', 'Text', 'bye']);
  });

  it('keep what they set when the file is edited in play', async () => {
    const source = `function init(self) self.a = gui.get_node("a") gui.set_alpha(self.a, 0.5) end
      function update(self) print(gui.get_alpha(self.a), gui.get_position(self.a).x, gui.get_index(gui.get_node("b"))) end`;
    const { game, step, lines } = await start([node('a', [1, 0])], source);
    const edited = await startGame(HOLDER, filesOf([node('a', [2, 0]), node('b', [0, 0])], source));
    reloadGame(game, edited.game.bundle);
    step();
    expect(lines()).toEqual(['0.5 2 1']);
  });

  it('are the only ones that can call gui', async () => {
    const objects = [...HOLDER, { id: 'other', components: [{ id: 'script', file: '/other.lua' }] }];
    const { problems } = await startGame(
      objects,
      filesOf([], '', { files: { '/other.lua': 'function init() gui.get_node("a") end' } }),
    );
    expect(problems).toEqual([expect.stringContaining('only in a script of a GUI file')]);
  });
});

it('warns of what would have no effect', () => {
  const files = filesOf([node('a', [0, 0], { layer: 'frnt' }, undefined, { id: 's', type: 'sprite' })], '', {
    settings: { layers: ['front'] },
  });
  const { index } = createProject([...HOLDER, node('stray', [0, 0])], files);
  expect(index.problems().map(({ message }) => message)).toEqual([
    'There is no layer "frnt". Did you mean "front"?',
    'A Sprite has no effect in a GUI file. Move it to a scene.',
    expect.stringContaining('GUI nodes work only in a .gui.json file'),
  ]);
});

it('clips to the inside of one shape and the outside of another', () => {
  const box = (left, bottom, right, top) => rectangle({ left, bottom, right, top });
  const parts = clipped(box(0, 0, 10, 10), [
    { pieces: [box(2, -5, 20, 8).reverse()], isInverted: false },
    { pieces: [box(4, 4, 6, 6)], isInverted: true },
  ]);
  expect(parts.reduce((sum, part) => sum + signedArea(part) / 2, 0)).toBeCloseTo(8 * 8 - 2 * 2);
  for (const [x, y, u, v] of parts.flat()) expect([u, v]).toEqual([expect.closeTo(x / 10), expect.closeTo(1 - y / 10)]);
});

it('takes back a texture that a script made, when it resets its nodes', async () => {
  const { lines } = await start(
    [node('a', [0, 0])],
    `function init()
      gui.new_texture("t", 1, 1, "l", "x")
      gui.set_texture(gui.get_node("a"), "t")
      gui.reset_nodes()
      print(gui.get_texture(gui.get_node("a")) == hash(""))
    end`,
  );
  expect(lines()).toEqual(['true']);
});
