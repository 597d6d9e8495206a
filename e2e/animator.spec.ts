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
});
