import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFile } from '../engine/testing/data';
import { GAUGE_FILES, spineArm, spineFiles } from '../engine/testing/extensions';
import { stripModel } from '../engine/testing/gltf';
import { BOX_RIV } from '../engine/testing/riv';
import { openExport } from '../main/testing/exports';
import { EditorPage } from './support/editor';
import { test as editorTest, expect, sceneFiles } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const FILES = { ...GAUGE_FILES, ...spineFiles(paintedPng(8, 4, (x) => (x < 4 ? BLUE : WHITE))), '/box.riv': BOX_RIV };
const SETTINGS = { rive: true, spineRuntime: '/spine-core.min.js' };
const rive = (more = {}) => ({ id: 'rive', type: 'rive', scene: '/box.riv', ...more });

const SCRIPT = `function init(self)
  spine.play_anim("#spine", "raise", go.PLAYBACK_ONCE_FORWARD, { playback_rate = 10 })
  spine.get_go("#spine", "hand")
  model.play_anim("/model#model", "swing", go.PLAYBACK_LOOP_PINGPONG, { blend_duration = 1 })
  model.get_go("/model#model", "tip")
  rive.set_state_machine_input("/machine#rive", "go", true)
end`;

test("Rive, Spine and a project's own extension draw in an export, ask for nothing, and play as they do in Node", async ({
  expectPicture,
  page,
  cli,
}) => {
  const [requests, errors]: string[][] = [[], []];
  page.on('request', (request) => requests.push(request.url().split('/').pop()!));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const dir = await expectPicture(
    [
      EYE,
      object('still', [-200, 120], rive()),
      object('machine', [100, 120], rive({ stateMachine: 'machine', playbackRate: 10 })),
      object('broken', [0, 0], rive({ scene: '/broken.riv' })),
      object('raised', [-280, -150], spineArm(), { id: 'script', file: '/a.lua' }),
      object('skinned', [-200, -150], spineArm({ skin: 'other', tint: [1, 1, 0] })),
      object('off', [-200, -100], spineArm({ enabled: false })),
      object('gauge', [0, -150], { id: 'gauge', type: 'gauge' }, { id: 'script', file: '/fill.lua' }),
      object('model', [280, -150], { id: 'model', type: 'model', mesh: '/strip.glb' }),
    ],
    { ...FILES, '/broken.riv': 'RIFF', '/a.lua': SCRIPT, '/strip.glb': stripModel().glb },
    [
      [40, 40, RED],
      [40, 80, BLACK],
      [500, 40, RED],
      [340, 40, BLACK],
      [40, 260, BLUE],
      [90, 330, BLACK],
      [150, 330, [255, 255, 0]],
      [150, 280, BLACK],
      [418, 320, GREEN],
      [422, 320, BLACK],
    ],
    SETTINGS,
  );
  expect([requests, errors]).toEqual([
    ['index.html', 'game.js'],
    [expect.stringContaining('/broken.riv cannot be loaded')],
  ]);
  const inNode = JSON.parse((await cli.run('run', dir, '--frames', '45', '--json')).stdout);
  expect(await page.evaluate('diorama.run({ frames: 45 }).then(({ hash }) => hash)')).toBe(inNode.hash);
});

test('the truck sample drives, and an export without Spine has none of it', async ({ expectPicture, page }) => {
  const truck = sampleFile('rive/truck.riv');
  test.skip(!truck, 'DIORAMA_TEST_DATA is not set');
  const driving = rive({ scene: '/truck.riv', animation: 'idle', scale: [0.25, 0.25, 1] });
  const dir = await expectPicture(
    [EYE, object('truck', [0, 0], driving), object('mark', [-300, 0], sprite())],
    { ...FILES, '/truck.riv': truck },
    [[20, 180, WHITE]],
    SETTINGS,
  );
  const first = await page.screenshot();
  expect((await pixelsOf(page)).find(BLACK).count).toBeLessThan(640 * 360 - 20_000);
  await expect.poll(async () => (await page.screenshot()).equals(first)).toBe(false);
  const script = readFileSync(join(dir, 'web/game.js'), 'utf8');
  const data = JSON.stringify((await openExport(join(dir, 'web'))).bundle.texts);
  expect([script.includes('SkeletonRendererCore'), data.includes('SkeletonRendererCore')]).toEqual([false, false]);
});

editorTest(
  "the viewport previews models and Rive at once, and a project's own code only when asked, in a sandbox",
  async ({ openEditor, page }) => {
    const ran: string[] = [];
    page.on('console', (message) => message.text().startsWith('ran in') && ran.push(message.text()));
    const objects = [
      EYE,
      object('rive', [0, 100], rive()),
      object('arm', [-100, 0], spineArm()),
      object('gauge', [0, -100], { id: 'gauge', type: 'gauge', color: [1, 1, 0, 1] }),
      object('model', [150, 0], { id: 'model', type: 'model', mesh: '/strip.glb' }),
    ];
    const gauge = `globalThis.console.log('ran in', globalThis.origin);\n${GAUGE_FILES['/gauge.ts']}`;
    const project = await openEditor({
      files: {
        ...sceneFiles(objects, { ...SETTINGS, rive: false }),
        ...FILES,
        '/gauge.ts': gauge,
        '/strip.glb': stripModel().glb,
      },
    });
    const editor = new EditorPage(page);
    const shows = async (color) => (await pixelsOf(editor.viewport)).find(color).count > 200;
    await editor.select('rive');
    await page.getByRole('button', { name: 'Turn on Rive' }).click();
    await expect.poll(async () => [await shows(RED), await shows(GREEN)]).toEqual([true, true]);
    expect([ran, await shows(BLUE)]).toEqual([[], false]);

    await page.getByRole('button', { name: /^Preview .*Gauge/ }).click();
    await expect.poll(async () => [await shows(BLUE), await shows([255, 255, 0])]).toEqual([true, true]);
    expect(new Set(ran)).toEqual(new Set(['ran in null']));

    await editor.select('arm');
    await editor.properties.getByRole('button', { name: 'Skin', exact: true }).click();
    await page.getByRole('option', { name: 'other' }).click();
    await expect.poll(() => shows(BLUE)).toBe(false);
    expect((await editor.saved(project)).arm.components[0].skin).toBe('other');
    expect(JSON.parse(project.read('/diorama.json')).rive).toBe(true);
  },
);
