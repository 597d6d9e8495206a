import { expect, test } from 'vitest';
import { importDefold, playDefold } from '../../testing/defold';
import { instance, linked, projectNeeding } from '../../testing/defold-text';
import { startGame } from '../../testing/projects';

const USER = instance('go', linked('a', '/a.script') + linked('b', '/b.script'));
const EXTENSION = {
  '/ads/ext.manifest': 'name: "Ads"',
  '/ads/src/ads.cpp': '#define MODULE_NAME "ads"\nvoid Init(lua_State* L) { luaL_register(L, MODULE_NAME, methods); }',
  '/a.script': 'function init() print(ads and ads.show() or "no ads") end',
  '/b.script': 'function final() ads.hide() ads.hide() end',
};
const playing = (lua, files = {}, steps = 3) =>
  playDefold(instance('go', linked('a', '/a.script')), { '/a.script': lua, ...files }, steps);

test('a native module is named once, is nil, and is replaced by writing its Lua file', async () => {
  const { notes, made } = await importDefold(USER, EXTENSION);
  expect(notes).toEqual([expect.stringMatching(/^\/ads\/ext.manifest.*module ads .*came in as \/native\/ads.lua/)]);
  const logWith = async (files) => {
    const run = await startGame([], { ...made, ...files });
    run.step(1);
    return run.log;
  };
  expect(await logWith({})).toEqual(['no ads']);
  expect(await logWith({ '/native/ads.lua': 'return { show = function() return "shown" end }' })).toEqual(['shown']);
});

test('a replacement that the source has is used, and nothing is left behind', async () => {
  const files = { ...EXTENSION, '/native/ads.lua': 'return { show = function() return "shown" end }' };
  expect((await playDefold(USER, files)).lines()).toEqual(['shown']);
});

test("a variable or a field with a module's name does not count as a use", async () => {
  const { notes, json } = await importDefold(instance('go', linked('a', '/a.script')), {
    '/a.script': 'local push = {} function init(self) push.http = self.iap end',
  });
  expect([notes, json('/diorama.json').luaGlobals]).toEqual([[], undefined]);
});

test('defos needs no download, and acts on the window', async () => {
  const lua = `function init()
    defos.disable_window_resize()
    defos.set_cursor(defos.CURSOR_HAND)
    defos.set_maximized(true)
    print(defos.is_fullscreen(), defos.is_maximized(), defos.get_window_size())
    print(defos.get_cursor_pos())
  end
  function update() defos.set_cursor_visible(false) end`;
  const project = projectNeeding('https://github.com/subsoap/defos/archive/refs/tags/v2.8.0.zip');
  const { lines, problems, game } = await playing(lua, { '/game.project': project });
  expect([problems, lines(), game.state.input.cursor]).toEqual([[], ['false true 0 0 960 640', '0 0'], 'none']);
});

test('html5 is nil, a request fails, and the profiler measures nothing', async () => {
  const { lines, problems } = await playing(`function init(self)
    print(html5, sys.get_sys_info().system_name ~= "HTML5", profiler.get_memory_usage())
    profiler.enable_ui(true)
    http.request("https://example.com", "GET", function(caller, _, response) print(caller == self, response.status) end)
  end`);
  expect([problems, lines()]).toEqual([[], ['nil true 0', 'true 0']]);
});

test('utf8 is nil unless the project has its extension', async () => {
  const lua = 'function init() print(utf8 and utf8.upper("ж")) end';
  const extension = { '/utf8/ext.manifest': 'name: "utf8"', '/utf8/src/a.cpp': 'luaL_register(L, "utf8", libs);' };
  expect((await playing(lua)).lines()).toEqual(['nil']);
  expect((await playing(lua, extension)).lines()).toEqual(['Ж']);
});

test("the native part of defold-event runs a callback as its subscriber's script", async () => {
  const { lines } = await playDefold(USER, {
    '/a.script': 'function init() subscriber = event_context_manager.get() end',
    '/b.script': 'function init() event_context_manager.set(subscriber) print(msg.url().fragment) end',
  });
  expect(lines()).toEqual(['hash: [a]']);
});
