import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, GREEN, object, RED, sprite } from './support/picture';
import { pixelsOf, solidPng } from './support/pixels';

const backdrop = (image) => object('backdrop', [960, 540], sprite({ image, size: [1920, 1080] }));

test('a link fades to the next scene under a global one, and the store is watched and changed on the way', async ({
  openEditor,
  page,
}) => {
  const link = { id: 'link', type: 'sceneLink', scene: '/cave.scene.json', when: 'action', color: [0, 0, 1], fade: 1 };
  const settings = { globalScenes: ['/game.scene.json'], store: [{ name: 'coins', value: 3 }] };
  await openEditor({
    files: {
      ...sceneFiles([backdrop('/red.png'), object('door', [0, 0], link)], settings),
      '/cave.scene.json': { format: 1, objects: [backdrop('/green.png')] },
      '/game.scene.json': { format: 1, objects: [object('bank', [0, 0], { id: 'script', file: '/bank.lua' })] },
      '/bank.lua': 'function on_message(_, id) if id == hash("scene_changed") then store.add("coins", 1) end end',
      '/red.png': solidPng(4, 4, RED),
      '/green.png': solidPng(4, 4, GREEN),
    },
  });
  await new EditorPage(page).at(0, 0);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.getByRole('button', { name: 'Store', exact: true }).click();
  const coins = page.getByRole('textbox', { name: 'coins' });
  await expect(coins).toHaveValue('3');
  await coins.fill('40');
  await page.keyboard.press('Enter');

  const game = page.getByTitle('Game', { exact: true });
  const middle = async () => {
    const pixels = await pixelsOf(game);
    return pixels.at(pixels.width / 2, pixels.height / 2);
  };
  await expect.poll(middle).toEqual(RED);
  await game.click();
  await expect.poll(async () => (await middle())[2], { intervals: [0] }).toBeGreaterThan(BLUE[2] / 10);
  await expect.poll(middle).toEqual(GREEN);
  await expect(coins).toHaveValue('41');
  await page.getByRole('button', { name: 'Expect coins in a test' }).click();
  await expect(page.getByRole('list', { name: 'Expectations' })).toContainText("the store's coins is 41");
});
