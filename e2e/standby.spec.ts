import { expect, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';
import { RED, squaresProject } from './support/scenes';

test('an idle editor loads the engine but none of the game, and Play takes that frame, with the keyboard', async ({
  openEditor,
  page,
}) => {
  const objects = [{ id: 'logic', components: [{ id: 'script', file: '/logic.lua' }] }];
  const script = 'print("loaded") function update() if input.is_down("key_x") then print("pressed") end end';
  await openEditor({ files: { ...squaresProject(objects), '/logic.lua': script } });
  const waiting = async () => {
    await expect
      .poll(() =>
        page
          .frames()[1]
          ?.evaluate('globalThis.dioramaFeatures?.some(({ schema }) => schema.name === "lua")')
          .catch(() => false),
      )
      .toBe(true);
    return page.frames()[1];
  };
  await page.getByRole('tab', { name: 'Console' }).click();
  for (let play = 0; play < 2; play++) {
    const frame = await waiting();
    await frame.evaluate('window.hasWaited = true');
    if (play === 0) await expect(page.getByText('loaded', { exact: true })).toHaveCount(0);
    await page.keyboard.press('F5');
    await expect.poll(async () => (await pixelsOf(page.locator('iframe'))).find(RED).count).toBeGreaterThan(1000);
    expect(await frame.evaluate('[window.hasWaited, document.querySelectorAll("canvas").length]')).toEqual([true, 1]);
    await expect(page.getByText('loaded', { exact: true })).toHaveCount(1);
    await page.keyboard.down('x');
    await expect(page.getByText('pressed', { exact: true }).first()).toBeVisible();
    await page.keyboard.up('x');
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
  }
});
