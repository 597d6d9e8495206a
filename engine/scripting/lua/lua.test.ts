import { describe, expect, it } from 'vitest';
import { describeProblem } from '../../base/problem';
import { buildBundle } from '../../bundle/build';
import { SCRIPT_APIS } from '../../catalog/script-apis';
import { printed, scripted, startLua } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { Game } from '../../world/game';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const problemsOf = (source: string, values = {}) =>
  createProject([{ id: 'hero', components: [{ id: 's', file: '/a.lua', ...values }] }], { '/a.lua': source })
    .index.problems()
    .map(describeProblem);

describe('the lifecycle', () => {
  it('runs in order, and final comes when the object is deleted', async () => {
    const { log, step, problems } = await startLua(`
      function init(self) print("init") msg.post("#", "hello", { n = 2, at = vmath.vector3(1, 2, 3), who = hash("me") }) end
      function on_message(self, id, message, sender) print(id, message.n, message.at, message.who == hash("me"), sender) end
      function fixed_update(self, dt) print("fixed", dt == 1 / 60) end
      function update(self) print("update") go.delete() end
      function late_update(self) print("late") end
      function final(self) print("final", go.get_id()) end`);
    step(2);
    expect(problems).toEqual([]);
    expect(log).toEqual([
      'init',
      'hash: [hello]\t2\tvmath.vector3(1, 2, 3)\ttrue\turl: [main:/hero#script]',
      'fixed\ttrue',
      'update',
      'late',
      'final\thash: [/hero]',
    ]);
  });

  it('gives each instance its own self, with its own property values', async () => {
    const source = `go.property("speed", 2 * 100) go.property("kind", hash("rock")) go.property("friend", msg.url())
      go.property("way", vmath.vector3(1, -2, 3))
      function init(self) print(self.speed, self.kind, self.friend, self.way) end`;
    const other = { id: 'b', components: [{ id: 's', file: '/hero.lua', speed: 5, kind: 'ice', friend: 'hero' }] };
    const { log } = await startLua(source, { objects: [other] });
    expect(log).toEqual([
      '200\thash: [rock]\turl: [main:/hero#script]\tvmath.vector3(1, -2, 3)',
      '5\thash: [ice]\turl: [main:/hero]\tvmath.vector3(1, -2, 3)',
    ]);
  });

  it('runs a module once, and carries what it requires in turn', async () => {
    const files = { '/lib/a.lua': 'print("a") return { b = require "lib.b" }', '/lib/b.lua': 'return 7' };
    expect(await printed('print(require("lib.a").b, require "lib.a" == require "lib.a")', { files })).toEqual([
      'a',
      '7 true',
    ]);
  });

  it('has every function that the description names', async () => {
    const names = SCRIPT_APIS.flatMap(({ modules }) => modules).flatMap(({ name, functions }) =>
      Object.keys(functions).map((key) => `assert(rawget(${name || '_G'}, "${key}"), "${name}.${key}")`),
    );
    expect(await printed(`local ecs = require "ecs" ${names.join('\n')} print("all")`)).toEqual(['all']);
  });
});

describe('checking without running', () => {
  it('finds syntax errors, missing modules and bad declarations at their lines', () => {
    expect(problemsOf('while true do end\nlocal x <const> = 1\nif x then')).toEqual([
      expect.stringMatching(/^\/a.lua:3: error: .*'end' expected/),
    ]);
    expect(problemsOf('-- require "no"\nlocal m = require "lib.gone"')).toEqual([
      expect.stringMatching(/^\/a.lua:2: error: \/lib\/gone.lua does not exist/),
    ]);
    expect(problemsOf('\n\ngo.property("a", f())')).toEqual([expect.stringMatching(/^\/a.lua:3: error: go.property/)]);
  });

  it.each([
    ['local\u00a0x = 1', 'an invisible character, U+00A0'],
    ['print("é", “hi”)', '“ is a curly quote'],
    ['local größe = 1', 'ö (U+00F6) can stand only in a string or a comment'],
  ])('names the character that Lua stumbles on in %s', (source, cause) => {
    expect(problemsOf(`-- déjà\n${source}`)).toEqual([expect.stringContaining(cause)]);
  });

  it('checks stored values against declarations, even in a broken script', () => {
    expect(problemsOf('go.property("speed", 1)', { speed: 'fast' })).toEqual([
      expect.stringContaining('speed must be a finite number'),
    ]);
    expect(problemsOf('go.property("speed", 1)\nfunction (', { speed: 3 })).toHaveLength(1);
  });
});

describe('failures', () => {
  const ticker = {
    objects: [scripted('clock', '/clock.lua')],
    files: { '/clock.lua': 'function update() print("tick") end' },
  };

  it('are reported once with file and line, and the other scripts go on', async () => {
    const { problems, log, step } = await startLua('function update(self)\n  local v = vmath.vector3() + nil\nend', {
      ...ticker,
      objects: [scripted('twin', '/hero.lua'), ...ticker.objects],
    });
    step(3);
    expect(problems).toEqual(['/hero.lua:2: error: cannot add a vector3 and a nil']);
    expect(log).toHaveLength(3);
  });

  it.each([
    ['at the top level', '\nwhile true do end'],
    ['in update', 'function update()\nwhile true do end end'],
    ['under pcall', 'function update()\nwhile true do pcall(function() while true do end end) end end'],
    ['in an error handler', 'function update()\nlocal function f() while true do end end xpcall(f, f) end'],
    [
      'in a coroutine',
      'function update()\nwhile true do coroutine.resume(coroutine.create(function() while true do end end)) end end',
    ],
    ['that calls the engine', 'function update()\nwhile true do go.get(".", "position") end end'],
  ])('stop an endless loop %s', async (_, source) => {
    const { problems, log, step } = await startLua(source, ticker);
    step(2);
    expect(problems).toEqual([expect.stringMatching(/^\/hero.lua:2: error: .*endless loop/)]);
    expect(log).toEqual(['tick', 'tick']);
  });

  it.each([
    'local t, s = {}, ("x"):rep(1e5) while true do t[#t + 1] = s .. #t end',
    'local s = "x" while true do pcall(function() s = s .. s end) end',
  ])('end the game when memory runs out: %s', async (body) => {
    const { problems, game } = await startLua(`function init()\n${body} end`);
    expect(problems).toEqual([expect.stringMatching(/^\/hero.lua:2: error: .*128 MB/)]);
    expect(game.state.halted).toBe(true);
  });

  it.each([
    ['msg.post("herro", "hi")', 'There is no object /herro. Did you mean "/hero"?'],
    ['msg.post("#gun", "hi")', '/hero has no component "gun"'],
    ['go.set_postion(1)', 'go.set_postion is not supported. Did you mean "go.set_position"?'],
    ['http.request("x")', 'http.request is not supported'],
    ['physics.get_velocity()', 'physics.get_velocity: This game has no physics'],
    ['io.open("x")', 'io.open is not available'],
    ['os.execute("x")', 'os.execute is not available'],
    ['go.set_position(vmath.vector3(0 / 0, 0, 0))', 'position must be a vector3, not NaN'],
    ['local t = {} t.t = t msg.post("#", "x", t)', 'contains itself'],
    ['local function f() return 1 + f() end f()', 'stack overflow'],
  ])('name their cause: %s', async (call, message) => {
    const { problems } = await startLua(`function init()\n${call}\nend`);
    expect(problems).toEqual([expect.stringMatching(/^\/hero.lua:2: error: /)]);
    expect(problems[0]).toContain(message);
  });
});

describe('the library', () => {
  it.each([
    ['10 / 2, "n" .. 3.0, ("%d %5.1f %x%%"):format(2.7, 2.75, 255.0)', '5 n3 2   2.8 ff%'],
    ['math.atan2(1, 0) == math.pi / 2, math.pow(2, 10), table.getn({ 1, 2 }), unpack({ 4, 5 })', 'true 1024 2 4 5'],
    [
      'bit.band(12, 10), bit.bnot(0), bit.lshift(1, 31), bit.rshift(-1, 28), bit.arshift(-16, 2), bit.tohex(255, 4)',
      '8 -1 -2147483648 15 -4 00ff',
    ],
    ['setfenv(loadstring("return x"), { x = 3 })()', '3'],
    ['json.encode({ b = { 1, 2.5, "é\\n" }, a = true })', '{"a":true,"b":[1,2.5,"é\\n"]}'],
    [
      `json.decode(' {"a": [1, null, -2e1], "s": "\\\\u00e9\\\\ud83d\\\\ude00"} ').s, json.decode("[1, -2e1]")[2], (pcall(json.decode, "[1,"))`,
      'é😀 -20 false',
    ],
    [
      'vmath.length(vmath.vector3(3, 4, 12)), vmath.cross(vmath.vector3(1, 0, 0), vmath.vector3(0, 1, 0)), 2 * vmath.vector4(1) / 4',
      '13 vmath.vector3(0, 0, 1) vmath.vector4(0.5, 0.5, 0.5, 0.5)',
    ],
    [
      'vmath.lerp(0.25, vmath.vector3(), vmath.vector3(8, 4, 0)), vmath.clamp(vmath.vector3(-1, 5, 1), 0, 2)',
      'vmath.vector3(2, 1, 0) vmath.vector3(0, 2, 1)',
    ],
    [
      'vmath.length(vmath.rotate(vmath.slerp(0.5, vmath.quat(), vmath.quat_rotation_z(math.pi)), vmath.vector3(2, 0, 0)) - vmath.vector3(0, 2, 0)) < 1e-12',
      'true',
    ],
    [
      'select(3, vmath.quat_to_euler(vmath.quat_matrix4(vmath.matrix4_quat(vmath.quat_from_to(vmath.vector3(1, 0, 0), vmath.vector3(1, 1, 0))))))',
      '45',
    ],
    [
      'vmath.inv(vmath.matrix4_translation(vmath.vector3(2, 4, 6)) * vmath.matrix4_scale(2)) * vmath.vector4(4, 8, 12, 1)',
      'vmath.vector4(1, 2, 3, 1)',
    ],
    [
      'vmath.matrix4_orthographic(0, 200, 0, 100, -1, 1) * vmath.vector4(200, 25, 0, 1)',
      'vmath.vector4(1, -0.5, 0, 1)',
    ],
    [
      'motion.offset(16, 90), motion.add(vmath.vector3(1, 0, 0), 180, 3), motion.direction(vmath.vector3(), vmath.vector3(0, -1, 0)), motion.turn(350, 10)',
      'vmath.vector3(0, 16, 0) vmath.vector3(-2, 0, 0) 270 20',
    ],
    [
      'sys.get_config_int("display.width"), sys.get_config_string("project.title"), sys.get_config_number("no.such", 4), window.get_size()',
      '1920 Test 4 1920 1080',
    ],
  ])('print(%s)', async (values, line) => {
    expect(await printed(`print(${values})`)).toEqual([line]);
  });

  it('pretty-prints tables with their keys in order', async () => {
    expect(await printed('pprint({ b = "x", a = { 1 } })')).toEqual(['{\n  a = {\n    1 = 1\n  },\n  b = "x"\n}']);
  });

  it('hands saved tables to the next play', async () => {
    const { game, log } = await startLua(`function init()
      local data = sys.load("slot")
      print(data.plays, data.at)
      sys.save("slot", { plays = (data.plays or 0) + 1, at = vmath.vector3(1, 2, 3) }) end`);
    const next = new Game(game.bundle, game.features);
    next.log.subscribe((line) => log.push(line));
    next.start(game.state.saved);
    expect(log).toEqual(['nil\tnil', '1\tvmath.vector3(1, 2, 3)']);
  });
});

describe('determinism', () => {
  const busy = `
    function init(self)
      self.junk = {}
      self.walk = coroutine.wrap(function() while true do coroutine.yield(math.random(100)) end end)
      timer.delay(0.1, true, function(self) go.animate(".", "euler.z", go.PLAYBACK_ONCE_FORWARD, math.random(360), go.EASING_OUTBACK, 0.2) end)
    end
    function update(self)
      self.junk[{}] = ("x"):rep(400000 + self.walk())
      local _, first = next(self.junk)
      go.set_position(vmath.vector3(#first, self.walk(), 0))
    end`;

  it('depends on the seed and nothing else', async () => {
    const hashes = [];
    for (const seed of [1, 1, 2]) {
      const { game, step, world } = await startLua(busy, { seed });
      step(10);
      hashes.push([hashGame(game), world.transforms.position(0).join()]);
    }
    expect(hashes[1]).toEqual(hashes[0]);
    expect(hashes[2][1]).not.toBe(hashes[0][1]);
  });

  it('continues from a snapshot as if uninterrupted, in the same game or a new one, across memory growth', async () => {
    const { game, step, problems } = await startLua(busy);
    step(10);
    const early = takeSnapshot(game);
    step(60);
    const late = takeSnapshot(game);
    step(20);
    const straight = hashGame(game);
    const other = new Game(game.bundle, game.features);
    for (const [resumed, snapshot] of [
      [game, early],
      [other, late],
    ] as const) {
      restoreSnapshot(resumed, snapshot);
      while (resumed.state.frame < 90) resumed.step();
      expect(hashGame(resumed)).toBe(straight);
    }
    expect(problems).toEqual([]);
  });

  it('hashes state that only Lua holds', async () => {
    const [a, b] = await Promise.all([1, 2].map((n) => startLua(`function init(self) self.n = ${n} end`)));
    expect(hashGame(a.game)).not.toBe(hashGame(b.game));
  });
});

describe('hot reload', () => {
  const objects = [scripted('hero', '/hero.lua')];
  async function reload(game: Game, files: Record<string, unknown>, scene: unknown[] = objects) {
    const { index, readAsset } = createProject(scene, files);
    reloadGame(game, (await buildBundle(index, { readAsset })).bundle!);
  }

  it('keeps self, calls on_reload, and resumes a script that had failed', async () => {
    const { game, log, problems, step } = await startLua(
      'function init(self) self.n = 5 end function update(self) error("oops") end',
    );
    step(2);
    await reload(game, {
      '/hero.lua':
        'go.property("more", 2) function on_reload() print("again") end function update(self) print(self.n + self.more) end',
    });
    step();
    expect([problems, log]).toEqual([['/hero.lua:1: error: oops'], ['again', '7']]);
  });

  it('starts a script that never got through its top level', async () => {
    const { game, log } = await startLua('error("early")');
    await reload(game, { '/hero.lua': 'function init() print("up") end' });
    expect(log).toEqual(['up']);
  });

  it('updates a module under the scripts that hold it, and replaces its systems', async () => {
    const hero = 'local m = require "m" function update() m.say() end';
    const module = (word: string) => `local M = {} function M.say() M.n = (M.n or 0) + 1 print("${word}" .. M.n) end
      require("ecs").add_system(function() print("${word}") end) return M`;
    const { game, log, step } = await startLua(hero, { files: { '/m.lua': module('old') } });
    step();
    await reload(game, { '/hero.lua': hero, '/m.lua': module('new') });
    step();
    expect(log).toEqual(['old1', 'old', 'new2', 'new']);
  });

  it('gives scripts the new value of a global of the settings', async () => {
    const settings = { format: 2, luaGlobals: [{ name: 'shop', file: '/shop.lua' }] };
    const hero = 'local early = shop function update() print(early, shop and shop.price) end';
    const files = (shop: string) => ({ '/diorama.json': settings, '/hero.lua': hero, '/shop.lua': shop });
    const { game, log, step } = await startLua(hero, { files: files('') });
    step();
    await reload(game, files('return { price = 5 }'));
    step();
    expect(log).toEqual(['nil\tnil', 'nil\t5']);
  });

  it('gives a playing effect its edited emitters', async () => {
    const scene = [{ id: 'fire', components: [{ id: 'fx', file: '/f.particles.json' }] }];
    const files = (rate: number) => ({ '/f.particles.json': { format: 1, emitters: [{ emission: { rate } }] } });
    const { game, world } = await startGame(scene, files(10));
    await reload(game, files(30), scene);
    expect(world.components.byId(0, 'fx')!.data).toMatchObject({ emitters: [{ emission: { rate: 30 } }] });
  });
});
