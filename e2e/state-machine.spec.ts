import { atlasFiles, flipbook } from '../engine/testing/flipbooks';
import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLUE, EYE, object, sprite, test } from './support/picture';

const atlas = atlasFiles([{ name: 'idle' }, { name: 'run' }]);
const filesWith = (values) => ({
  ...sceneFiles([object('hero', [0, 0], flipbook(), { id: 'machine', type: 'stateMachine', ...values })]),
  ...atlas,
  '/cell.png': Buffer.from(atlas['/cell.png']),
});

async function openGraph(page) {
  const editor = new EditorPage(page);
  await editor.select('hero#machine');
  await page.getByRole('button', { name: 'Edit states in the graph' }).click();
  const graph = page.getByRole('application', { name: 'States' });
  return { editor, graph, node: (name) => graph.locator(`[data-state="${name}"]`) };
}

test('a machine runs in an export that has no scripts', async ({ expectPicture }) => {
  const clip = (name, value) => ({ name, tracks: [{ component: 'sprite', field: 'tint', keys: [{ value }] }] });
  const states = [
    { name: 'a', plays: 'clip', animation: 'red', transitions: [{ to: 'b', conditions: [{ parameter: 'wide' }] }] },
    { name: 'b', plays: 'clip', animation: 'blue' },
  ];
  const box = object(
    'box',
    [0, 0],
    sprite({ size: [20, 20] }),
    { id: 'animator', type: 'animator', clips: [clip('red', [1, 0, 0, 1]), clip('blue', [0, 0, 1, 1])] },
    {
      id: 'machine',
      type: 'stateMachine',
      states,
      parameters: [{ name: 'wide', source: 'property', component: 'sprite', property: 'size.x' }],
    },
  );
  await expectPicture([EYE, box], {}, [[320, 180, BLUE]]);
});

test.describe('in the editor', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('states are added, connected, moved, renamed and deleted with the pointer and the keys', async ({
    page,
    openEditor,
  }) => {
    const project = await openEditor({ files: filesWith({ parameters: [{ name: 'speed' }] }) });
    const { editor, graph, node } = await openGraph(page);
    const { keyboard, mouse } = page;
    const saved = async () => (await editor.saved(project)).hero.components[1];
    const details = page.getByRole('complementary', { name: 'Details' });
    await page.getByRole('button', { name: 'Add state' }).click();
    await page.getByRole('option', { name: 'All 2 that have no state' }).click();
    await editor.drag(node('idle').locator('.machine-port'), node('run'));
    await details.getByRole('checkbox', { name: 'At end' }).click();
    await details.getByRole('button', { name: 'Add condition' }).click();
    await details.getByRole('button', { name: 'Parameter', exact: true }).click();
    await page.getByRole('option', { name: 'speed' }).click();
    await expect(graph.locator('[data-edge="idle to run: speed"]')).toBeAttached();

    const from = await editor.pointIn(node('run'));
    await editor.drag(from, { x: from.x + 9, y: from.y + 60 }, () => keyboard.press('Escape'));
    await editor.drag(from, { x: from.x, y: from.y + 41 });
    await keyboard.press('F2');
    await keyboard.type('dash');
    await keyboard.press('Enter');
    expect((await saved()).states).toEqual([
      { name: 'idle', animation: 'idle', transitions: [{ to: 'dash', conditions: [{ parameter: 'speed' }] }] },
      { name: 'dash', animation: 'run', position: [180, 40] },
    ]);

    // Delete acts on the graph, although the outline has a selection too.
    await keyboard.press('Delete');
    expect((await saved()).states).toEqual([{ name: 'idle', animation: 'idle' }]);
    await keyboard.press('ControlOrMeta+Z');
    await graph.locator('[data-edge] polygon').click();
    await keyboard.press('Delete');
    await expect(graph.locator('[data-edge]')).toHaveCount(0);

    const area = await graph.boundingBox();
    await mouse.dblclick(area.x + 80, area.y + area.height - 30);
    await keyboard.type('jump');
    await keyboard.press('Enter');
    await editor.drag({ x: area.x + 3, y: area.y + 3 }, { x: area.x + area.width - 3, y: area.y + area.height - 3 });
    await expect(graph.getByRole('button', { pressed: true })).toHaveCount(4);

    const before = await node('jump').boundingBox();
    await mouse.down({ button: 'middle' });
    await mouse.move(area.x + area.width - 3, area.y + area.height - 53, { steps: 2 });
    await mouse.up({ button: 'middle' });
    expect((await node('jump').boundingBox()).y).toBeCloseTo(before.y - 50);
    await mouse.wheel(0, 300);
    await expect.poll(async () => (await node('jump').boundingBox()).width).toBeLessThan(before.width);
  });

  test('the present state and its transition light up in play and under rewind, and edits reach the game', async ({
    page,
    openEditor,
  }) => {
    const parameters = [{ name: 'go', type: 'trigger', source: 'action', action: 'key_space' }];
    const states = [
      { name: 'idle', animation: 'idle', transitions: [{ to: 'run', conditions: [{ parameter: 'go' }] }] },
      { name: 'run', animation: 'run' },
    ];
    await openEditor({ files: filesWith({ parameters, states }) });
    const { graph, node } = await openGraph(page);
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await expect(node('idle')).toHaveAttribute('data-active', 'true');
    await page.getByTitle('Game', { exact: true }).click();
    await page.keyboard.press('Space');
    await expect(node('run')).toHaveAttribute('data-active', 'true');
    await expect(graph.locator('[data-taken=true]')).toHaveCount(1);
    await page.getByRole('slider', { name: 'Timeline' }).press('Home');
    await expect(node('idle')).toHaveAttribute('data-active', 'true');
    await expect(graph.locator('[data-taken=true]')).toHaveCount(0);

    await page.keyboard.press('F6');
    await node('idle').click();
    await page.getByRole('button', { name: 'run go' }).click();
    await page.getByRole('button', { name: 'Is', exact: true }).click();
    await page.getByRole('menuitem', { name: 'False' }).click();
    await expect(node('run')).toHaveAttribute('data-active', 'true');
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    await expect(graph.locator('[data-active=true]')).toHaveCount(0);
  });
});
