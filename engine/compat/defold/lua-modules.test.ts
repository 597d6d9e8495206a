import { expect, test } from 'vitest';
import { DEFOLD_RULES, expectedLines, type Row, rowRunner, scripted } from '../../testing/lua';
import { type Files, startGame } from '../../testing/projects';

const lua = String.raw;
const NODE = 'local n = gui.new_box_node(vmath.vector3(), vmath.vector3(10))';

// biome-ignore format: one row a line
const SAME: Record<string, Row[]> = {
  'built-ins': [
    ['a hash in a string', 'return tostring(hash("a")), "id" .. hash("a"), hash("a") .. "!"', 'hash: [a] id[a] [a]!'],
    ['hash_to_hex', 'return hash_to_hex(hash("my_hash")), #hash_to_hex(hash("12345678"))', 'a2bc06d97f580aab 16'],
    ['hash_to_hex wants a hash', 'return hash_to_hex(nil)', 'error'],
    ['hashmd5', 'return hashmd5(""), hashmd5(("a"):rep(64))', 'd41d8cd98f00b204e9800998ecf8427e 014842d480b571495a4a0363793f7367'],
    ['hash of a number or a hash', 'return hash(2) == hash("2"), hash(hash("a")) == hash("a")', 'true true'],
    ['userdata', 'return type(hash("")), type(msg.url()), type(vmath.quat()), type(vmath.matrix4()), type(debug.getinstance())', 'userdata userdata userdata userdata userdata'],
    ['a numeral is a number', 'return timer.cancel(timer.delay("1", false, print)), timer.cancel(timer.delay(" 0x1 ", nil, print))', 'true true'],
    ['other text is no number', 'timer.delay("1s", false, print)', 'error'],
  ],
  vmath: [
    ['constructors', 'return vmath.vector3(1), vmath.vector3(vmath.vector4(1, 2, 3, 4)), vmath.vector4(), vmath.quat()', 'vmath.vector3(1, 1, 1) vmath.vector3(1, 2, 3) vmath.vector4(0, 0, 0, 0) vmath.quat(0, 0, 0, 1)'],
    ['numerals', 'return vmath.vector3("1", "2", "3") * "2", "2" * vmath.vector4(1) / "4", vmath.lerp("0.5", "2", "4"), vmath.clamp("5", 0, 3)', 'vmath.vector3(2, 4, 6) vmath.vector4(0.5, 0.5, 0.5, 0.5) 3 3'],
    ['two vectors are not multiplied', 'return vmath.vector3() * vmath.vector3()', 'error'],
    ['the direction of nothing is NaN', 'local v = vmath.normalize(vmath.vector3()) return v.x ~= v.x, types.is_vector3(v)', 'true true'],
    ['vector', 'local v = vmath.vector({ 1, 2 }) return #v, v[2], type(v), types.is_vector(v), types.is_vector({})', '2 2 userdata true false'],
    ['matrices', 'return vmath.matrix4_translation(vmath.vector4(8, 7, 6, -1)).c3, vmath.matrix4_from_quat(vmath.quat()) == vmath.matrix4(), (2 * vmath.matrix4()).m00', 'vmath.vector4(8, 7, 6, 1) true 2'],
    ['clamp of a vector', 'return vmath.clamp(vmath.vector3(-1, 1, 5), 0, vmath.vector3(2))', 'vmath.vector3(0, 1, 2)'],
    ['joined to a string', 'return "v " .. vmath.vector3(1, 2, 3)', 'v vmath.vector3(1, 2, 3)'],
  ],
  json: [
    ['empty tables', 'return json.encode({}), json.encode({}, { encode_empty_table_as_object = false }), json.encode(nil)', '{} [] null'],
    ['gaps', 'return json.encode({ [1] = 1, [3] = 2 }), json.encode({ [50] = 1 })', '[1,null,2] {"50":1}'],
    ['userdata is written as text', 'return json.encode({ vmath.vector3(), hash("a") })', '["vmath.vector3(0, 0, 0)","hash: [a]"]'],
    ['null', 'return json.decode("null"), json.decode("null", { decode_null_as_userdata = true }) == json.null, type(json.null)', 'nil true userdata'],
    ['numbers', 'return json.decode("010.0"), json.encode({ 1, 2.5, 6 / 2 })', '10 [1,2.5,3]'],
    ['the text ends at a zero byte', lua`return json.decode("[1]\0rest")[1]`, '1'],
    ['nothing else may follow', 'return json.decode("[1] 2")', 'error'],
  ],
  'sys, socket and zlib': [
    ['defaults of settings', 'return sys.get_config("a.b"), type(sys.get_config("a.b", 1)), sys.get_config_int("a.b"), sys.get_config_number("a.b", "2") + 0, sys.get_config("display.width") == tostring(sys.get_config_int("display.width"))', 'nil string 0 2 true'],
    ['get_sys_info', 'local i = sys.get_sys_info({ ignore_secure = true }) return i.device_model .. i.manufacturer .. i.device_ident .. i.language', 'en'],
    ['saves', 'local f = sys.get_save_file("a", "b") return next(sys.load(f)), sys.save(f, { 1 }), sys.exists(f), os.remove(f), sys.exists(f)', 'nil true true true false'],
    ['serialize', 'local t = sys.deserialize(sys.serialize({ "a", v = vmath.vector3(1), [hash("k")] = 2 })) return t[1], t.v.x, t[hash("k")]', 'a 1 2'],
    ['resources', 'return sys.exists("/data/a.txt"), (sys.load_resource("/none")), buffer.get_bytes(sys.load_buffer("/data/a.txt"), "data")', 'true nil text'],
    ['a socket fails softly', 'return type(socket.gettime()), (socket.tcp()), socket.dns.gethostname(), require("socket") == socket', 'number nil localhost true'],
    ['zlib', lua`return zlib.inflate(zlib.deflate("a\255")) == "a\255"`, 'true'],
  ],
  'buffer and image': [
    ['streams', 'local b = buffer.create("2", { { name = hash("s"), type = buffer.VALUE_TYPE_UINT8, count = 2 } }) local s = buffer.get_stream(b, "s") s[4 / 2] = 7.5 return #b, #s, s[2]', '2 4 7'],
    ['what is no picture is nil', 'return image.load("text", true)', 'nil'],
  ],
  gui: [
    ['a node is userdata', `${NODE} gui.set_id(n, "n") return type(n), gui.get_node("n") == n, gui.get_parent(gui.get_node("child")) == gui.get_node("top"), gui.get_parent(n)`, 'userdata true true nil'],
    ['a tree takes ids as text', 'local t = gui.clone_tree(gui.get_node("top")) return type(t.child), t.child == t[hash("child")], t.none, gui.get_tree(gui.get_node("top")).child == gui.get_node("child")', 'userdata true nil true'],
    ['constants are numbers', 'return gui.PIVOT_CENTER, gui.PIVOT_NW, gui.ANCHOR_RIGHT, gui.ANCHOR_TOP, gui.ADJUST_STRETCH, gui.BLEND_MULT, gui.CLIPPING_MODE_STENCIL, gui.TYPE_TEXT', '0 8 2 1 2 3 2 1'],
    ['and are given back', `${NODE} gui.set_pivot(n, gui.PIVOT_SW) gui.set_yanchor(n, 1) gui.set_xanchor(n, 1) gui.set_clipping_mode(n, 2) return gui.get_pivot(n), gui.get_yanchor(n), gui.get_xanchor(n), gui.get_clipping_mode(n)`, '6 1 1 2'],
    ['a number that is no constant', `${NODE} gui.set_pivot(n, 9)`, 'error'],
    ['a new node', `${NODE} return gui.get_type(n), gui.get_size_mode(n), gui.get_adjust_mode(n), gui.get_inherit_alpha(n), gui.get_color(n), gui.get_layer(n)`, '0 0 0 false vmath.vector4(1, 1, 1, 1) hash: []'],
    ['only a text node has a text', `${NODE} return gui.get_text(n), gui.get_text(gui.new_text_node(vmath.vector3(), 12))`, 'nil 12'],
    ['a new text node fits its text', 'local n = gui.new_text_node(vmath.vector3(), "Hello") return gui.get_size(n).x == gui.get_text_metrics_from_node(n).width', 'true'],
    ['numerals', `${NODE} gui.set_alpha(n, "0.5") gui.set(n, "position.x", "3") gui.animate(n, "scale.x", "2", gui.EASING_LINEAR, "1", "0") return gui.get_alpha(n), gui.get(n, "position.x"), gui.pick_node(n, "3", "0")`, '0.5 3 true'],
    ['a colour of three parts keeps the alpha', `${NODE} gui.set_alpha(n, 0.5) gui.set_color(n, vmath.vector3()) return gui.get_color(n)`, 'vmath.vector4(0, 0, 0, 0.5)'],
    ['any value is a flag', `${NODE} gui.set_enabled(n, nil) gui.set_parent(n, nil, 1) return gui.is_enabled(n, 1)`, 'false'],
    ['the same parent keeps the order', `${NODE} local c = gui.get_node("child") gui.set_parent(n, gui.get_parent(c)) gui.set_parent(c, gui.get_parent(c)) return gui.get_index(c) < gui.get_index(n)`, 'true'],
    ['an address in place of a node', 'return gui.get(msg.url(), "material")', 'hash: []'],
  ],
};

/** What still differs. Each row has our result, and its name has Defold's. */
// biome-ignore format: one row a line
const DIFFERENT: Row[] = [
  ['a vector has 32-bit floats: false', 'return vmath.vector3(0.1).x == 0.1', 'true'],
  ['reading a part that a vector lacks is an error', 'return vmath.vector3().w', 'nil'],
  ['pairs refuses a vector', 'return next(vmath.vector3()) ~= nil', 'true'],
  ['the inverse of a flat matrix is NaN', 'return vmath.inv(vmath.matrix4() * 0)', 'error'],
  ['a buffer is userdata', 'return type(buffer.create(1, { { name = "s", type = buffer.VALUE_TYPE_UINT8, count = 1 } }))', 'table'],
  ['a node prints its kind and place', `${NODE} return (tostring(n):gsub("%d", ""))`, 'node: '],
  ['a size has a z: 10', `${NODE} return gui.get_size(n).z`, '0'],
  ['BLEND_ADD_ALPHA is given back: 2', `${NODE} gui.set_blend_mode(n, gui.BLEND_ADD_ALPHA) return gui.get_blend_mode(n)`, '1'],
  ['fonts can be added while playing: function', 'return type(font.add_font)', 'nil'],
];

function startGui(source: string, files: Files = DEFOLD_RULES) {
  const box = (id: string, parent?: string) => ({ id, parent, components: [{ id: 'node', type: 'guiBox' }] });
  const objects = [
    scripted('gui', '/hud.lua', [{ id: 'settings', type: 'guiSettings' }]),
    box('top'),
    box('child', 'top'),
  ];
  return startGame([{ id: 'ui', components: [{ id: 'hud', file: '/hud.gui.json' }] }], {
    ...files,
    '/hud.gui.json': { format: 1, objects },
    '/data/a.txt': 'text',
    // A game carries what its scripts name outside long strings.
    '/hud.lua': `local _ = zlib, buffer, image, sys.load_resource("/data/a.txt") ${source}`,
  });
}

test.each([...Object.entries(SAME), ['what differs', DIFFERENT] as const])("Defold's %s", async (_, rows) => {
  const { log, problems } = await startGui(`${rowRunner(rows)} init = run_rows`);
  expect({ log, problems }).toEqual({ log: expectedLines(rows), problems: [] });
});

test('callbacks get the node itself, and what was asked for', async () => {
  const { log, problems, step } = await startGui(`function init()
    local top = gui.get_node("top")
    gui.animate(top, "position.x", "5", gui.EASING_LINEAR, 0.1, 0, function(_, node) print(node == top, gui.get(node, "position.x")) end)
    sys.load_buffer_async("/data/a.txt", function(_, _, result) print(#result.buffer) end)
    sys.load_buffer_async("/none", function(_, _, result) print(result.status == sys.REQUEST_STATUS_ERROR_NOT_FOUND) end)
    font.prewarm_text("/any.fontc", "abc", function(_, _, is_done) print(is_done) end)
  end`);
  step(10);
  expect({ log, problems }).toEqual({ log: ['4', 'true', 'true', 'true\t5'], problems: [] });
});

test.each([
  ['lasts the step with the rules', DEFOLD_RULES, ['true\tfalse', 'false\tfalse']],
  ['is gone at once without them', {}, ['false\tfalse', 'false\tfalse']],
])('a deleted node %s', async (_, files, expected) => {
  const source = `function update(self)
    if not self.child then
      self.child = gui.get_node("child")
      gui.delete_node(gui.get_node("top"))
    end
    print((pcall(gui.delete_node, self.child)), (pcall(gui.get_node, "child")))
  end`;
  const { log, step } = await startGui(source, files);
  step(2);
  expect(log).toEqual(expected);
});

test.each([
  ['start afresh when its scene is loaded again, with the rules', DEFOLD_RULES, ['1', '2', '1', '2']],
  ['last the whole game without them', {}, ['1', '2', '3', '4']],
])("a script's locals %s", async (_, files, expected) => {
  const proxy = { id: 'proxy', type: 'collectionProxy', collection: '/level.scene.json' };
  const { log, problems, step } = await startGame([scripted('loader', '/loader.lua', [proxy])], {
    ...files,
    '/level.scene.json': { format: 1, objects: [scripted('a', '/count.lua'), scripted('b', '/count.lua')] },
    '/count.lua': 'local count = 0 function init() count = count + 1 print(count) end',
    '/loader.lua': `function init() msg.post("#proxy", "load") end
      function on_message(self, id)
        if id == hash("proxy_unloaded") then return msg.post("#proxy", "load") end
        msg.post("#proxy", "enable")
        if not self.has_loaded then timer.delay(0.05, false, function() msg.post("#proxy", "unload") end) end
        self.has_loaded = true
      end`,
  });
  step(20);
  expect({ log, problems }).toEqual({ log: expected, problems: [] });
});

test.each([
  ['only at a space after a word with the rules', DEFOLD_RULES, ['1', '1', '2']],
  ['after hyphens and leading spaces too without them', {}, ['2', '2', '2']],
])('text wraps %s', async (_, files, expected) => {
  const source = `function init()
    for _, text in ipairs({ "one-two", " one", "one two" }) do
      print(gui.get_text_metrics("/whole.font.json", text, 1, true).line_count)
    end
  end`;
  const { log, problems } = await startGui(source, { ...files, '/whole.font.json': { format: 1, cutsWords: false } });
  expect({ log, problems }).toEqual({ log: expected, problems: [] });
});
