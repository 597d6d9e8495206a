import { ATLAS, atlasFiles, cells } from '../engine/testing/flipbooks';
import { toneWav } from '../engine/testing/sounds';
import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLACK, BLUE, EYE, object, sprite, test } from './support/picture';
import { pixelsOf } from './support/pixels';

test('an animator moves and colours a sprite in an export', async ({ expectPicture }) => {
  const track = (from, to, more) => ({ ...more, keys: [{ value: from }, { time: 0.1, value: to }] });
  const tracks = [track([0, 0], [200, 100]), track([1, 0, 0, 1], [0, 0, 1, 1], { component: 'sprite', field: 'tint' })];
  const box = object('box', [0, 0], sprite({ size: [20, 20] }), {
    id: 'animator',
    type: 'animator',
    clips: [{ tracks }],
  });
  await expectPicture([EYE, box], {}, [
    [520, 80, BLUE],
    [320, 180, BLACK],
  ]);
});

test.describe('in the editor', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('keys and events are made on the timeline, and scrubbing shows them without changing the scene', async ({
    page,
    openEditor,
  }) => {
    const box = object('box', [0, 0], sprite({ size: [20, 20], tint: [0, 0, 1] }), {
      id: 'animator',
      type: 'animator',
    });
    const bell = object('bell', [0, 100], { id: 'sound', type: 'sound', sound: '/bell.wav' });
    const project = await openEditor({
      files: { ...sceneFiles([box, bell]), '/bell.wav': Buffer.from(toneWav(0.75)) },
    });
    const editor = new EditorPage(page);
    const { keyboard, mouse } = page;
    await editor.select('bell');
    await expect(editor.properties.locator('.waveform')).toHaveText('0.75 s');
    await editor.select('box#animator');
    await page.getByRole('button', { name: 'Edit keys in the Timeline' }).click();
    await page.getByRole('button', { name: 'Add track' }).click();
    await keyboard.type('position x');
    await keyboard.press('Enter');
    const along = async (selector, share) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [x + width * share, y + height / 2];
    };
    await mouse.dblclick(...(await along('[data-track="0"]', 0.5)));
    await page.getByRole('complementary', { name: 'Key' }).getByRole('textbox', { name: 'Value' }).click();
    await keyboard.type('160');
    await keyboard.press('Enter');
    const [x, y] = await along('[data-track="0"]', 0.8);
    await editor.drag(page.getByRole('button', { name: /key at 0.5 s/ }), { x, y });
    await mouse.dblclick(...(await along('[data-track="-1"]', 0.3)));

    const shownX = async () => {
      const [origin, unit] = [await editor.at(0, 0), await editor.at(1, 0)];
      const left = (await editor.viewport.boundingBox()).x;
      return (
        Math.round(((await pixelsOf(editor.viewport)).find(BLUE).x + left - origin.x) / (unit.x - origin.x) / 10) * 10 +
        0
      );
    };
    await mouse.click(...(await along('[data-testid=ruler]', 0.2)));
    await expect.poll(shownX).toBe(40);
    await page.getByRole('button', { name: 'End the preview' }).click();
    await expect.poll(shownX).toBe(0);
    const saved = (await editor.saved(project)).box;
    expect(saved.position).toEqual([0, 0]);
    expect(saved.components[1].clips).toEqual([
      { tracks: [{ field: 'position[0]', keys: [{}, { time: 0.8, value: 160 }] }], events: [{ time: 0.3 }] },
    ]);
  });

  test('recording makes keys of drags and field edits, one undo step each, and leaves the scene as it is', async ({
    page,
    openEditor,
  }) => {
    const box = object('box', [0, 0], sprite({ size: [60, 60], tint: [0, 0, 1] }), {
      id: 'animator',
      type: 'animator',
    });
    const project = await openEditor({ files: sceneFiles([box]) });
    const editor = new EditorPage(page);
    const scrub = async (share) => {
      const { x, y, width } = await page.getByTestId('ruler').boundingBox();
      await page.mouse.click(x + width * share, y + 8);
    };
    await editor.select('box#animator');
    await page.getByRole('button', { name: 'Edit keys in the Timeline' }).click();
    await editor.select('box');
    await page.getByRole('button', { name: 'Record keys from edits' }).click();
    await scrub(0.5);
    await editor.drag(await editor.at(-15, -15), await editor.at(85, -15));
    await expect(page.getByRole('button', { name: /^Position key/ })).toHaveCount(2);
    await editor.type('Position x', '120');
    await page.keyboard.press('Enter');
    await editor.properties.getByRole('checkbox', { name: 'Flip X' }).click();
    await expect(editor.properties.getByRole('img', { name: 'Flip X has a key at the playhead' })).toBeVisible();

    await scrub(0.25);
    await expect(editor.field('Position x').first()).toHaveValue('60');
    await expect(editor.properties.getByRole('img', { name: 'Flip X is keyed' })).toBeVisible();
    await editor.properties.getByRole('checkbox', { name: 'Sprite enabled' }).click();
    await expect.poll(async () => (await pixelsOf(editor.viewport)).find(BLUE).count).toBe(0);
    await page.keyboard.press('ControlOrMeta+Z');
    await expect.poll(async () => (await pixelsOf(editor.viewport)).find(BLUE).count).toBeGreaterThan(0);

    await page.getByRole('button', { name: 'End the preview' }).click();
    await expect(editor.field('Position x').first()).toHaveValue('0');
    const saved = (await editor.saved(project)).box;
    expect([saved.position, saved.components[0]]).toEqual([box.position, box.components[0]]);
    expect(saved.components[1].clips[0].tracks).toEqual([
      { keys: [{ value: [0, 0, 0] }, { time: 0.5, value: [120, expect.closeTo(0, -1), 0] }] },
      { component: 'sprite', field: 'flipX', keys: [{ value: false }, { time: 0.5, value: true }] },
    ]);
    for (const _ of ['flip', 'typing', 'drag']) await page.keyboard.press('ControlOrMeta+Z');
    await expect(page.getByRole('button', { name: /key at/ })).toHaveCount(0);
  });

  test("an event is put on an atlas's frame, and stays with it as frames are moved and removed", async ({
    page,
    openEditor,
  }) => {
    const files = atlasFiles([{ name: 'walk', frames: cells(1, 2, 1, 3) }]);
    const project = await openEditor({
      files: { ...sceneFiles([]), ...files, '/cell.png': Buffer.from(files['/cell.png']) },
    });
    const editor = new EditorPage(page);
    await page.locator('.asset[aria-label="hero.atlas.json"]').dblclick();
    await page.getByTitle('Pick its frames').click();
    await page.getByRole('button', { name: 'Add an event to frame 3' }).click();
    await page.getByRole('dialog').getByRole('textbox').fill('step');
    await page.keyboard.press('Enter');
    const last = await page.getByRole('button', { name: 'Frame 4: cell_3' }).boundingBox();
    await editor.drag(page.getByRole('button', { name: 'Frame 3: cell_1' }), { x: last.x + last.width, y: last.y + 9 });
    await expect(page.getByRole('button', { name: 'Event step on frame 4' })).toBeVisible();
    await editor.properties.getByRole('button', { name: 'Remove frame 1' }).click();
    await expect(page.getByRole('button', { name: 'Event step on frame 3' })).toBeVisible();
    await editor.save();
    expect(JSON.parse(project.read(ATLAS)).animations).toMatchObject([
      { frames: cells(2, 3, 1), events: [{ name: 'step', frame: 'cell_1' }] },
    ]);
  });
});
