import { expect, test } from 'vitest';
import { frameOfSprite } from '../../assets/atlas/shown';
import { formatFile } from '../../document/io/project-file';
import { ATLAS, atlasFiles, cells, flipbook, plainLines } from '../../testing/flipbooks';
import { startLua } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { clipOfSprite } from '../sprite/api';

const files = atlasFiles([{ name: 'idle' }, { name: 'run', frames: cells(5, 6, 7, 8) }]);
const withPicture = { ...files, '/hurt.png': files['/cell.png'] };
/** Its keys are half a second apart. */
const track = (component, field, values, object?) => ({
  object,
  component,
  field,
  keys: values.map((value, i) => ({ time: i / 2, value })),
});
const animator = (...tracks) => ({ id: 'animator', type: 'animator', clips: [{ tracks }] });

test('booleans, choices, text, files, objects and enabled jump at their keys', async () => {
  const tracks = [
    track('sprite', 'flipX', [false, true]),
    track('sprite', 'blendMode', ['alpha', 'add']),
    track('sprite', 'image', ['', '/hurt.png']),
    track('label', 'text', ['Ready', 'Go']),
    track('label', 'enabled', [true, false]),
    track('follow', 'target', [{ object: '' }, { object: 'goal' }]),
  ];
  const parts = [
    { id: 'sprite', type: 'sprite' },
    { id: 'label', type: 'label' },
    { id: 'follow', type: 'followTarget', enabled: false },
  ];
  const { game, world, step } = await startGame(
    [{ id: 'a', components: [...parts, animator(...tracks)] }, { id: 'goal' }],
    withPicture,
  );
  const [sprite, label, follow] = world.components.of(world.find('/a'));
  const shown = () => [
    sprite.data.flipX,
    sprite.data.blendMode,
    sprite.data.image,
    label.data.text,
    label.enabled,
    follow.data.target,
  ];
  step(29);
  expect(shown()).toEqual([false, 'alpha', '', 'Ready', true, -1]);
  step(1);
  expect(shown()).toEqual([true, 'add', '/hurt.png', 'Go', false, world.find('/goal')]);
  expect(game.bundle.manifest).toHaveProperty(['/hurt.png']);
});

test('a keyed animation plays on from its key, and a keyed frame holds', async () => {
  const frames = {
    ...track('sprite', 'frame', []),
    keys: [
      { value: 2, easing: 'hold' },
      { time: 0.5, value: 99 },
    ],
  };
  const animations = track('sprite', 'animation', ['idle', 'run']);
  const { game, world, step } = await startGame(
    [
      { id: 'a', components: [flipbook(), animator(animations)] },
      { id: 'b', components: [flipbook({ playbackRate: 9 }), animator(frames, animations)] },
    ],
    files,
  );
  const shown = () =>
    world.components
      .all({ name: 'sprite' })
      .map((sprite) => 1 + frameOfSprite(sprite, clipOfSprite(game.bundle, sprite)));
  step(13);
  expect(shown()).toEqual([3, 2]);
  step(17);
  expect(shown()).toEqual([5, 8]);
  step(6);
  expect(shown()).toEqual([6, 8]);
});

test("a script's boolean and hash properties are keyed", async () => {
  const { log, step, problems } = await startLua(
    `go.property("armed", false) go.property("mood", hash("calm"))
    function on_message(self) print(self.armed, self.mood == hash("cross")) end`,
    { components: [animator(track('script', 'armed', [false, true]), track('script', 'mood', ['calm', 'cross']))] },
  );
  step(60);
  expect([problems, plainLines(log)]).toEqual([[], ['true true']]);
});

test('a key that its field cannot take is named, and passed over in play', async () => {
  const tracks = [
    track('sprite', 'blendMode', ['glow']),
    track('sprite', 'animation', ['idle', 'rum']),
    track('sprite', 'tint', ['red']),
  ];
  const { index, world, step, problems } = await startGame(
    [{ id: 'a', components: [flipbook(), animator(...tracks)] }],
    files,
  );
  expect(index.problems().map(({ message }) => message)).toEqual([
    expect.stringContaining('blendMode must be one of'),
    expect.stringMatching(/key at 0.5 s .*"rum". Did you mean "run"/),
    expect.stringContaining('tint takes numbers'),
  ]);
  step(40);
  expect([problems, world.components.all({ name: 'sprite' })[0].data.blendMode]).toEqual([[], 'alpha']);
});

test('keyed animations, files and objects follow renames, in prefabs, shared files and replays, and other text stays', async () => {
  const tracks = [
    track('sprite', 'animation', ['idle', 'run'], 'body'),
    track('label', 'text', ['run'], 'body'),
    track('sprite', 'image', ['/hurt.png'], 'body'),
    track('follow', 'target', [{ object: 'body' }]),
  ];
  const body = { id: 'body', components: [flipbook(), { id: 'label', type: 'label' }] };
  const [PREFAB, SHARED, REPLAY] = ['/a.prefab.json', '/a.animator.json', '/a.replay.json'];
  const expected = (component, field) => ({ frame: 1, object: '/one/body', component, field, value: 'run' });
  const { project, index, readAsset } = createProject(
    [
      { id: 'one', prefab: PREFAB },
      { id: 'b', components: [flipbook(), { id: 'x', file: SHARED }] },
    ],
    {
      ...withPicture,
      [PREFAB]: {
        format: 1,
        objects: [body, { id: 'root', components: [animator(...tracks), { id: 'follow', type: 'followTarget' }] }],
      },
      [SHARED]: { format: 1, clips: [{ tracks: [track('sprite', 'animation', ['run'])] }] },
      [REPLAY]: { format: 1, expect: [expected('sprite', 'animation'), expected('label', 'text')] },
    },
  );
  const json = (path) => JSON.parse(formatFile(project.files.get(path)));
  const valuesIn = ({ clips }) => clips[0].tracks.flatMap(({ keys }) => keys.map(({ value }) => value));
  const before = json(MAIN);
  await project.hold(['/hurt.png'], readAsset);
  project.execute([{ op: 'setData', file: ATLAS, field: 'animations[1].name', value: 'dash' }], { document: ATLAS });
  project.execute([{ op: 'moveFile', file: '/hurt.png', to: '/art/ouch.png' }], { document: '/diorama.json' });
  project.execute([{ op: 'rename', object: 'body', to: 'torso' }], { document: PREFAB });
  expect(valuesIn(json(PREFAB).objects[1].components[0])).toEqual([
    'idle',
    'dash',
    'run',
    '/art/ouch.png',
    { object: 'torso' },
  ]);
  expect(valuesIn(json(SHARED))).toEqual(['dash']);
  expect(json(REPLAY).expect.map(({ value }) => value)).toEqual(['dash', 'run']);
  expect(json(MAIN)).toEqual(before);
  expect(index.problems().filter(({ message }) => !message.includes('amera'))).toEqual([]);
});
