import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { expect, test } from 'vitest';
import { printed, scripted, startLua } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { bufferAt, resourcesIn } from './state';

const POSITIONS = '{ { name = hash("position"), type = buffer.VALUE_TYPE_FLOAT32, count = 3 } }';
const PIXELS = '{ { name = "rgba", type = buffer.VALUE_TYPE_UINT8, count = 4 } }';
const triangle = { format: 1, streams: [{ data: [0, 0, 0, 1, 0, 0, 0, 1, 0] }] };
const meshed = {
  components: [{ id: 'mesh', type: 'mesh', vertices: '/t.buffer.json' }],
  files: { '/t.buffer.json': triangle },
};
const png = (width, height, data) => encode({ width, height, data: Uint8Array.from(data) });
const positionsIn = (game, path = '/t.buffer.json') => [...bufferAt(game, path)!.streams[0].values];

test('streams are read, written and copied within their bounds', async () => {
  expect(
    await printed(`
      local a, b = buffer.create(2, ${POSITIONS}), buffer.create(3, ${POSITIONS})
      local from, to = buffer.get_stream(a, "position"), buffer.get_stream(b, hash("position"))
      for i = 1, #from do from[i] = i / 2 end
      buffer.copy_buffer(b, 2, a, 1, 1)
      buffer.copy_stream(to, 0, from, 1, 2)
      print(#a, #to, to[1], to[2], to[3], to[7], to[10])
      print(pcall(function() to[10] = 1 end))
      print(pcall(buffer.copy_stream, to, 8, from, 0, 2))
      local bytes = buffer.create(1, ${PIXELS})
      buffer.get_stream(bytes, "rgba")[2] = 200
      buffer.set_metadata(bytes, "AABB", { 1, 2 }, buffer.VALUE_TYPE_FLOAT32)
      print(buffer.get_metadata(bytes, hash("AABB"))[2], buffer.get_bytes(bytes, "rgba"):byte(1, 2))
      print(pcall(buffer.create, 1e9, ${POSITIONS}))`),
  ).toEqual([
    '2 9 1 1.5 0 2 nil',
    expect.stringContaining('9 values has no index 10'),
    expect.stringContaining('does not fit'),
    '2 0 200',
    expect.stringContaining('at most 64 MB'),
  ]);
});

test("a script replaces a mesh's vertices, writes through get_buffer, and a snapshot takes both back", async () => {
  const source = `function update(self)
    self.n = (self.n or 0) + 1
    local path = go.get("#mesh", "vertices")
    if self.n == 2 then
      local made = buffer.create(1, ${POSITIONS})
      buffer.get_stream(made, "position")[1] = 7
      resource.set_buffer(path, made)
    elseif self.n == 3 then buffer.get_stream(resource.get_buffer(path), "position")[2] = 8 end
  end`;
  const { game, step, problems } = await startLua(source, meshed);
  step();
  const snapshot = takeSnapshot(game);
  step(2);
  expect([positionsIn(game), problems]).toEqual([[7, 8, 0], []]);
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  expect(positionsIn(game)).toEqual(triangle.streams[0].data);
  step(2);
  expect(hashGame(game)).toBe(straight);
});

test('TypeScript builds a buffer through typed arrays', async () => {
  const source = `import { buffer, defineScript, go, resource } from 'diorama';
    export default defineScript({ init() {
      const made = buffer.create(1, [{ name: 'position', type: buffer.VALUE_TYPE_FLOAT32, count: 3 }]);
      buffer.getStream(made, 'position').set([1, 2, 3]);
      go.set('#mesh', 'vertices', resource.createBuffer('/made.bufferc', { buffer: made }));
    } });`;
  const { game, world, problems } = await startGame([scripted('hero', '/a.ts', meshed.components)], {
    ...meshed.files,
    '/a.ts': source,
  });
  expect(problems).toEqual([]);
  expect(positionsIn(game, world.components.all<{ vertices: string }>({ name: 'mesh' })[0].data.vertices)).toEqual([
    1, 2, 3,
  ]);
});

test('a buffer that a mesh cannot draw is named, in a file and at run time', async () => {
  const streams = [
    { name: 'place', data: [0, 0, 0] },
    { name: 'color', data: [1, 1] },
  ];
  const { index } = createProject([{ id: 'a', components: meshed.components }], {
    '/t.buffer.json': { format: 1, streams },
  });
  expect(index.problemsOfFile(MAIN)[0].message).toContain('has no stream "position"');
  expect(index.problemsOfFile('/t.buffer.json')[0]).toMatchObject({ field: 'streams[1].data' });
  const { step, problems } = await startLua(
    `function init() resource.set_buffer("/t.buffer", buffer.create(1, ${PIXELS})) end`,
    meshed,
  );
  step(2);
  expect(problems).toEqual([
    expect.stringContaining('/hero#mesh draws nothing: /t.buffer.json has no stream "position"'),
  ]);
});

test('a texture takes rows from the bottom, and an atlas made from it plays on a sprite until it is rewound', async () => {
  const source = `function update(self)
    local format = { width = 2, height = 2, type = graphics.TEXTURE_TYPE_2D, format = graphics.TEXTURE_FORMAT_RGBA }
    local texture = resource.create_texture("/made.texturec", format)
    local dot = buffer.create(1, ${PIXELS})
    buffer.get_stream(dot, "rgba")[1] = 9
    resource.set_texture(texture, { x = 1, y = 0, width = 1, height = 1, format = format.format }, dot)
    local atlas = resource.create_atlas("/made.texturesetc", { texture = texture, geometries = { { uvs = { 0, 0, 1, 0, 1, 2 } } }, animations = { { id = "left" } } })
    go.set("#sprite", "image", atlas)
    sprite.play_flipbook("#sprite", "left")
    print(go.get("#sprite", "image") == atlas, resource.get_atlas(atlas).geometries[1].height, go.get("#sprite", "size").x)
  end`;
  const { game, step, log, problems } = await startLua(source, { components: [{ id: 'sprite', type: 'sprite' }] });
  const snapshot = takeSnapshot(game);
  step();
  expect([...problems, ...log]).toEqual(['true\t2\t1']);
  expect(resourcesIn(game)?.textures.get('/made.png')?.written?.pixels.indexOf(9)).toBe(12);
  restoreSnapshot(game, snapshot);
  expect(game.bundle.data).toEqual({});
});

test('an atlas of several images is put on one texture when a script asks for it', async () => {
  const files = {
    '/a.png': png(1, 1, [0, 0, 0, 0]),
    '/b.png': png(2, 1, Array(8).fill(0)),
    '/x.atlas.json': { format: 1, images: ['/a.png', '/b.png'] },
  };
  const body = `local atlas = resource.get_atlas("/x.a.texturesetc")
    print(resource.get_texture_info(atlas.texture).height, atlas.animations[2].id, table.concat(atlas.geometries[2].uvs, ","))`;
  expect(await printed(body, { files })).toEqual(['5 b 7,2,7,3,9,3,9,2']);
});

test('a resource property is a file field, whose file the game carries', async () => {
  const source = `go.property("look", resource.material("/red.material"))
    function init(self) go.set("#sprite", "material", self.look) print(self.look) end`;
  const components = [{ id: 'sprite', type: 'sprite' }];
  const { log, problems } = await startLua(source, { components, files: { '/red.material.json': { format: 1 } } });
  expect([...problems, ...log]).toEqual(['hash: [/red.material.json]']);
  await expect(startLua(source, { components })).rejects.toThrow('/red.material.json does not exist');
});

test('image.load decodes PNG and JPEG files, and gives nil for a damaged one', async () => {
  const files = {
    '/a.png': png(1, 2, [200, 100, 50, 128, 1, 2, 3, 255]),
    '/b.jpg': new Uint8Array(encodeJpeg({ width: 8, height: 8, data: Buffer.alloc(256, 200) }, 100).data),
  };
  const body = `local file = sys.load_resource("/a.png")
    local picture = image.load(file)
    print(picture.width, picture.height, picture.type == image.TYPE_RGBA, picture.buffer:byte(1, 5))
    print(image.load(file, { premultiply_alpha = true, flip_vertically = true }).buffer:byte(4, 6))
    print(#image.load_buffer(file).buffer, image.load(file:sub(1, 40)))
    picture = image.load(sys.load_resource("/b.jpg"))
    print(picture.type, #picture.buffer, picture.buffer:byte(100))`;
  expect(await printed(body, { files })).toEqual(['1 2 true 200 100 50 128 1', '255 100 50', '2 nil', 'rgb 192 200']);
});

test("Defold's ending stands for ours, but never hides a file that has that very name", async () => {
  const files = { '/plain.buffer': 'abc', '/ours.buffer.json': { streams: [] } };
  const body = 'print(#resource.load("/plain.buffer"), #resource.load("/ours.buffer"))';
  expect(await printed(body, { files })).toEqual([`3 ${JSON.stringify(files['/ours.buffer.json']).length}`]);
});
