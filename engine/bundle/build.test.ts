import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { scripted, startLua } from '../testing/lua';
import { createProject, MAIN } from '../testing/projects';
import { filesOfScene } from '../world/manifest';
import { buildBundle } from './build';
import { applyUpdate, updateBetween } from './update';

/** Only its header says that it is this large. */
function png(side = 1) {
  const bytes = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
  return new Uint8Array(bytes);
}
const sprites = (...images) =>
  images.map((image, i) => ({ id: `s${i}`, components: [{ id: 'sprite', type: 'sprite', image }] }));
const scene = (objects) => ({ format: 1, objects });

function game(files = {}) {
  const loaders = [
    { id: 'proxy', type: 'collectionProxy', collection: '/cave.scene.json' },
    { id: 'wave', type: 'collectionFactory', prototype: '/wave.scene.json' },
  ];
  const { project, index, readAsset } = createProject([scripted('hero', '/hero.lua', loaders)], {
    '/hero.lua': 'local hat = "/hat.png"',
    '/cave.scene.json': scene([
      ...sprites('/rock.png'),
      { id: 'nest', components: [{ id: 'f', type: 'factory', prototype: '/bat.prefab.json' }] },
    ]),
    '/wave.scene.json': scene(sprites('/ship.png')),
    '/bat.prefab.json': scene(sprites('/bat.png')),
    ...Object.fromEntries(['hat', 'rock', 'ship', 'bat', 'unused'].map((name, i) => [`/${name}.png`, png(i + 1)])),
    ...files,
  });
  const reads = [];
  const build = () => buildBundle(index, { readAsset: (path) => readAsset(reads[reads.push(path) - 1]) });
  return { project, build, reads };
}
const picturesOf = (bundle, path) => [...filesOfScene(bundle, path)].filter((each) => each.endsWith('.png')).sort();

test('a scene needs what it shows, spawns and mentions, and not what the scenes that it loads need', async () => {
  const { bundle } = await game().build();
  expect({ main: picturesOf(bundle, MAIN), cave: picturesOf(bundle, '/cave.scene.json'), held: bundle.assets }).toEqual(
    {
      main: ['/hat.png', '/ship.png'],
      cave: ['/bat.png', '/rock.png'],
      held: {},
    },
  );
});

test('after an edit, a build reads no asset again, and the update holds only what changed', async () => {
  const { project, build, reads } = game();
  const { bundle: before } = await build();
  expect(reads).toHaveLength(4);
  const text = 'local hat = "/unused.png"';
  project.execute([{ op: 'createFile', file: '/hero.lua', text, replace: true }], {
    document: '/hero.lua',
    label: 'Edit',
  });
  const { bundle: after } = await build();
  expect(reads.slice(4)).toEqual(['/unused.png']);
  const update = updateBetween(before, after);
  const { texts, manifest } = JSON.parse(update.json);
  expect({ texts, manifest: Object.keys(manifest), scenes: update.scenes, gone: update.removed.manifest }).toEqual({
    texts: { '/hero.lua': text },
    manifest: ['/unused.png'],
    scenes: {},
    gone: ['/hat.png'],
  });
  const arrived = applyUpdate(applyUpdate(undefined, updateBetween(undefined, before)), update);
  expect(arrived).toEqual({ declaredTypes: {}, declaredFields: {}, ...JSON.parse(JSON.stringify(after)) });
});

test.each([
  ['written out', 'sys.load_resource("/a.png")'],
  ['put together', 'sys.load_resource("/a" .. ".png")'],
])('code can read the bytes of a picture whose path is %s', async (_, call) => {
  const { log, problems } = await startLua(`function init() print(#${call}) end`, {
    objects: sprites('/a.png'),
    files: { '/a.png': png() },
  });
  expect({ log, problems }).toEqual({ log: [String(png().length)], problems: [] });
});

test('a scene whose pictures are over the budget is named, by their headers alone', async () => {
  const paths = Array.from({ length: 8 }, (_, i) => `/huge${i}.png`);
  const huge = Object.fromEntries(paths.map((path) => [path, png(8192)]));
  const { bundle, problems } = await game({ ...huge, '/cave.scene.json': scene(sprites(...paths)) }).build();
  expect(bundle).toBeDefined();
  expect(problems).toEqual([
    {
      severity: 'warning',
      file: '/cave.scene.json',
      message: expect.stringMatching(/take 2731 MB .* budget of 1024 MB.* 4096 pixels/),
    },
  ]);
});
