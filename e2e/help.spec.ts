import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';

test('a template makes a game, whose cards and Help menu lead into the manual', async ({ page, openStartScreen }) => {
  await openStartScreen();
  const editor = new EditorPage(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const heading = (name) => page.getByRole('article').getByRole('heading', { name, exact: true });
  await button('Read the manual').click();
  await page
    .getByRole('article')
    .getByRole('link', { name: /^Tutorial/ })
    .click();
  await expect(page.getByRole('article').locator('img').first()).not.toHaveJSProperty('naturalWidth', 0);
  await button('Close').click();

  await button('New project').click();
  await page.getByRole('radio', { name: /^Pixel platformer/ }).check();
  await button('Create').click();
  await expect(page.getByRole('heading', { name: 'My Game' })).toBeVisible();

  await editor.select('camera');
  await button('Manual for Follow target').click();
  await expect(heading('Following')).toBeInViewport();
  await expect(heading('Cameras')).not.toBeInViewport();
  await expect(page.locator('.status-bar')).not.toContainText('Drag to move');
  await page.locator('[data-tab="/main.scene.json"]').click();
  await expect(page.locator('.status-bar')).toContainText('Drag to move');
  await page.locator('[data-tab=manual]').click();
  await expect(heading('Following')).toBeInViewport();

  await page.getByRole('menuitem', { name: 'Help' }).click();
  await page.getByRole('menuitem', { name: 'Search the Manual' }).click();
  await expect(page.getByRole('textbox', { name: 'Search the manual' })).toBeFocused();
  await page.keyboard.type('one-way');
  await page.keyboard.press('Enter');
  await expect(heading('One-way platforms')).toBeInViewport();
  await button('Back').click();
  await expect(heading('Following')).toBeInViewport();
});
