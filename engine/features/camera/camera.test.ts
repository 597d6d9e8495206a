import { expect, test } from 'vitest';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { BlendCurve, CameraDirector, setViewTarget, shakeCamera } from './director';
import { followTargetType } from './schema';
import { simulation } from './simulation';
import { cameraViewOf, drawnViews } from './views';

const camera = (id, values = {}, pose = {}, ...others) => ({
  id,
  ...pose,
  components: [{ id: 'camera', type: 'camera', ...values }, ...others],
});
const close = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 5)]));

async function start(objects, settings = {}) {
  const run = await startGame(objects, { '/diorama.json': { format: 1, ...settings } });
  const director = run.world.resource(CameraDirector);
  return {
    ...run,
    director,
    find: (id) => run.world.find(`/${id}`),
    views: (alpha = 1, screen = [1920, 1080]) => drawnViews(run.world, alpha, screen),
  };
}

const follower = (values) => [
  { id: 'ship', position: [1000, 0] },
  camera('eye', {}, {}, { id: 'follow', type: 'followTarget', target: 'ship', ...values }),
];

test('the active camera of highest priority is reported, with its defaults', async () => {
  const { game, views } = await start([
    camera('a'),
    camera('b', { priority: 1 }),
    camera('c', { priority: 9, isActive: false }),
  ]);
  expect(simulation.report(game).camera).toEqual({
    entity: 1,
    isActive: true,
    x: 0,
    y: 0,
    z: 0,
    rotation: 0,
    projection: 1,
    orthoSize: 540,
    fov: 60,
    near: 0.1,
    far: 1000,
    viewport: { x: 0, y: 0, z: 1, w: 1 },
    clearFlags: 3,
    priority: 1,
    pixelPerfect: false,
  });
  expect(views()).toMatchObject([{ near: -1000, far: 1000 }]);
});

test.each([30, 60, 144])('follow closes the gap beyond the dead zone alike at %i Hz', async (stepsPerSecond) => {
  const { step, director } = await start(follower({ deadzone: 200, damping: 0.5 }), { stepsPerSecond });
  step(stepsPerSecond / 2);
  expect(director.currentMain.x).toBeCloseTo(800 * (1 - 1 / Math.E), 6);
});

test('follow keeps the whole view inside its bounds, and is drawn between steps', async () => {
  const { step, director, views } = await start(
    follower({ damping: 0, offsetY: 40, useBounds: true, boundsMax: [1500, 1080] }),
  );
  step();
  expect(director.currentMain).toMatchObject(close({ x: 540, y: 40 }));
  expect(views(0.5)[0].position[0]).toBeCloseTo(270);
});

test.each([
  ['fixedWidth', 720],
  ['fixedHeight', 540],
  ['expand', 720],
  ['shrink', 540],
  ['match', 623.54],
])('%s on a 4:3 screen shows a half height of %f', async (mode, expected) => {
  const canvas = (values) => [camera('eye', { orthoSize: 10 }, {}, { id: 'canvas', type: 'canvas', ...values })];
  for (const run of [
    await start(canvas({ scaleMode: mode })),
    await start(canvas({ designResolution: [8, 8] }), { screenScaling: mode }),
  ])
    expect(run.views(1, [1024, 768])[0].halfHeight).toBeCloseTo(expected, 1);
});

test('screen to world and back, under rotation and split screen', async () => {
  const { world, views } = await start([
    camera('left', { viewport: { w: 0.5 }, orthoSize: 270, priority: 1 }, { position: [100, 50], rotation: 90 }),
    camera('right', { viewport: { x: 0.5, w: 0.5 } }, { position: [5000, 0] }),
  ]);
  const view = cameraViewOf(world);
  expect(views().map(({ viewport }) => viewport.x)).toEqual([0.5, 0]);
  expect(view.screenToWorld(680, 440)).toEqual(close({ x: 50, y: 150 }));
  expect(view.worldToScreen(50, 150)).toEqual(close({ x: 680, y: 440 }));
  expect(view.screenToWorld(1450, 540)).toEqual(close({ x: 5010, y: 0 }));
  expect(view.getWorldBounds()).toEqual(close({ left: -170, right: 370, bottom: -190, top: 290 }));
});

test('with no active camera there is no view', async () => {
  const { world, director } = await start([camera('eye', { isActive: false })]);
  expect([
    director.currentMain,
    cameraViewOf(world).getWorldMousePosition(),
    cameraViewOf(world).getWorldBounds(),
  ]).toEqual([null, null, null]);
});

test('a blend eases, turns the short way, can be interrupted, and falls back when its target goes', async () => {
  const { world, director, step, find, views } = await start([
    camera('a', {}, { rotation: 170 }),
    camera('b', { orthoSize: 140, pixelPerfect: true, priority: -1 }, { position: [800, 0], rotation: -170 }),
  ]);
  setViewTarget({ world }, find('b'), { time: 1 });
  step(15);
  expect(director.currentMain).toMatchObject({
    ...close({ x: 100, orthoSize: 490, rotation: (172.5 * Math.PI) / 180 }),
    pixelPerfect: false,
    priority: -1,
  });
  step(30);
  expect(director.currentMain).toMatchObject({ ...close({ x: 700 }), pixelPerfect: true });
  setViewTarget(director, find('a'), { time: 0.5, curve: BlendCurve.Linear });
  step(15);
  expect(director.currentMain.x).toBeCloseTo(350);
  step(15);
  expect([director.blending, director.currentMain.x]).toEqual([false, 0]);
  setViewTarget(world, find('b'));
  step();
  expect(views(0.1)[0].position[0]).toBeCloseTo(800, 0);
  world.destroy(find('b'));
  step();
  expect([director.target, director.currentMain.entity]).toEqual([-1, find('a')]);
});

test('shake moves only the drawn view, and dies away', async () => {
  const { game, world, director, step, views } = await start([camera('eye')]);
  shakeCamera(world);
  step(2);
  expect(Math.hypot(...views()[0].position)).toBeGreaterThan(0.5);
  expect([director.currentMain.x, cameraViewOf(world).screenToWorld(960, 540)]).toEqual([0, { x: 0, y: 0 }]);
  expect(simulation.requests.directorStatus(game, null)).toMatchObject({
    current: '/eye',
    shakes: [{ amplitude: 12 }],
  });
  step(22);
  expect([director.shakes, views()[0].position]).toEqual([[], [0, 0, 0]]);
});

test('pixel-perfect snaps to the grid, and the size of the screen reaches aspectRatio', async () => {
  const { game, world, views } = await start([
    camera('eye', { pixelPerfect: true, orthoSize: 270 }, { position: [10.3, -4.9] }),
  ]);
  expect(views()[0].position).toEqual([10.5, -5, 0]);
  game.step([{ screen: [800, 400] }]);
  expect(world.components.byId(0, 'camera').data.aspectRatio).toBe(2);
});

test('a scene with no camera warns of what lies outside z -1 to 1', () => {
  const objects = [
    {
      id: 'a',
      position: [0, 0, 0.75],
      components: [
        { id: 'near', type: 'sprite' },
        { id: 'far', type: 'sprite', position: [0, 0, 0.5] },
      ],
    },
  ];
  expect(createProject(objects).index.problemsOfFile(MAIN)).toMatchObject([{ severity: 'warning', component: 'far' }]);
  expect(createProject([...objects, camera('eye')]).index.problemsOfFile(MAIN)).toEqual([]);
});

test('the director and a follower start with their defaults', async () => {
  const { world, director } = await start([camera('eye', {}, {}, { id: 'follow', type: 'followTarget' })]);
  expect(director).toMatchObject({ target: -1, blending: false, duration: 0, curve: BlendCurve.EaseInOut, shakes: [] });
  expect(world.components.all(followTargetType)[0].data).toMatchObject({
    target: -1,
    offsetX: 0,
    offsetY: 0,
    deadzone: 0,
    damping: 0.25,
  });
  expect(world.components.byId(0, 'camera').data).toMatchObject({ aspectRatio: 1.77, showFrustum: false });
  shakeCamera(director);
  expect(director.shakes).toMatchObject([{ amplitude: 12, rotation: 0, frequency: 22, duration: 0.4 }]);
});

test('a perspective camera sees as far to each side as its distance and field of view give', async () => {
  const { world } = await start([
    camera('eye', { projectionType: 'perspective', fov: 90 }, { position: [100, 0, 270] }),
  ]);
  const view = cameraViewOf(world);
  expect(view.getWorldBounds()).toEqual(close({ left: -380, right: 580, bottom: -270, top: 270 }));
  expect(view.worldToScreen(150, 100)).toEqual(close({ x: 1060, y: 340 }));
  expect(view.screenToWorld(1060, 340)).toEqual(close({ x: 150, y: 100 }));
});

test.each([
  ['Linear', 250],
  ['EaseIn', 62.5],
  ['EaseOut', 437.5],
  ['EaseInOut', 125],
])('a quarter of the way through, %s has covered %f of 1000', async (curve, x) => {
  const { director, step, find } = await start([
    camera('a'),
    camera('b', { isActive: false }, { position: [1000, 0] }),
  ]);
  setViewTarget(director, find('b'), { time: 1, curve: BlendCurve[curve] });
  step(15);
  expect(director.currentMain.x).toBeCloseTo(x);
});

test('a blend takes the viewport and clear flags at once, and flips the projection at its middle', async () => {
  const lens = { projectionType: 'perspective', fov: 100, farPlane: 2000, viewport: { w: 0.5 }, clearFlags: 'depth' };
  const { director, step, find } = await start([camera('a'), camera('b', lens)]);
  setViewTarget(director, find('b'), { time: 1, curve: BlendCurve.Linear });
  step(15);
  expect(director.currentMain).toMatchObject({
    ...close({ fov: 70, far: 1250 }),
    projection: 1,
    viewport: { z: 0.5 },
    clearFlags: 2,
  });
  step(16);
  expect(director.currentMain.projection).toBe(0);
});

test('requests blend, cut back to priority and shake, and refuse bad arguments by name', async () => {
  const { game, step } = await start([camera('a', { priority: 1 }), camera('b', {}, { position: [400, 0] })]);
  const ask = (name, argument = null) => simulation.requests[name](game, argument);
  ask('setViewTarget', { id: '/b', time: 1, curve: BlendCurve.Linear });
  step(15);
  expect(ask('directorStatus')).toMatchObject({
    target: '/b',
    view: close({ x: 100 }),
    blend: close({ progress: 0.25 }),
  });
  ask('setViewTarget', { id: null });
  ask('shakeCamera', { amplitude: 30 });
  step();
  expect(ask('directorStatus')).toMatchObject({
    current: '/a',
    target: null,
    blend: null,
    shakes: [{ amplitude: 30 }],
  });
  expect(() => ask('setViewTarget', { id: '/gone' })).toThrow('/gone');
  expect(() => ask('shakeCamera', { duration: 'long' })).toThrow('duration');
});

test('a parallax layer passes at its factor, and jumps by its repeat to stay near the camera', async () => {
  const { world, step } = await startGame([
    { id: 'eye', components: [{ id: 'camera', type: 'camera' }] },
    {
      id: 'hills',
      position: [10, 20],
      components: [{ id: 'far', type: 'parallax', factor: [0.25, 1], repeat: [300, 0] }],
    },
  ]);
  const hillsWithEyeAt = (x) => {
    world.transforms.setPosition(world.find('/eye'), x, 50, 0);
    step();
    return world.transforms.worldPosition(world.find('/hills')).slice(0, 2);
  };
  expect([400, 800, 0].map(hillsWithEyeAt)).toEqual([
    [310, 20],
    [910, 20],
    [10, 20],
  ]);
});
