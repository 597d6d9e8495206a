import { sampleNamed } from '../engine/testing/manual';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const PATH = '/items.table.csv';

test('a data table is edited as a grid, flags a wrong cell, and is typed in scripts', async ({
  page,
  openEditor,
  cli,
}) => {
  const sample = sampleNamed('data-tables.ts.0');
  // Too narrow for all of the columns.
  await page.setViewportSize({ width: 1100, height: 720 });
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'shop', components: [{ id: 'code', file: '/shop.ts' }] }]),
      '/shop.ts': sample,
      '/slips.ts': sample.replace("'stick'", "'stik'").replace("=== 'rare'", "=== 'epic'").replace('.price', '.cost'),
      [PATH]: sampleNamed('data-tables.csv.0'),
    },
  });
  const editor = new EditorPage(page);
  const cell = (name: string) => page.locator(`[data-cell^="${name}"]`);
  await page.locator(`[data-path="${PATH}"]`).dblclick();
  await page.getByRole('button', { name: 'New column' }).click();
  await page.keyboard.type('sold');
  await page.getByRole('dialog').getByRole('button', { name: 'Type' }).click();
  await page.getByRole('menu').getByText('True or false').click();
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Column sold' })).toBeInViewport({ ratio: 0.9 });
  await page.getByRole('button', { name: 'Column price' }).click();
  await page.getByRole('menuitem', { name: 'Change Name or Type' }).click();
  await expect(page.getByLabel('At least')).toHaveValue('0');
  await page.getByLabel('At most').click();
  await page.keyboard.type('many\n');
  await expect(page.getByRole('dialog')).toContainText('Write each limit like 1250.5');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('500\n');
  await cell('stick, tier').dblclick();
  await page.getByRole('dialog').getByRole('option', { name: 'rare' }).click();
  await expect(page.getByRole('grid')).toBeFocused();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await cell('stick, price').click();
  await page.keyboard.type('-4\n');
  await expect(cell('stick, price')).toHaveAttribute('data-tip', '-4 must be at least 0.');
  await cell('stick, price').click();
  await page.keyboard.type('41\n');
  await editor.save();
  expect(project.read(PATH)).toContain('price:integer 0..500,tier:plain|rare,tags:list of text,sold:boolean\n');
  expect(project.read(PATH)).toContain('\nstick,Stick,41,rare,wood,true\n');
  await page.keyboard.press('F5');
  await expect(page.getByTestId('play-step')).toBeVisible();
  await page.locator('[data-tab=console]').click();
  await expect(page.getByRole('log')).toContainText('2 42');

  const { stdout, stderr } = await cli.run('check', project.dir, '--types');
  const report = stdout + stderr;
  expect(report).not.toContain('shop.ts');
  for (const slip of ['stik', 'epic']) expect(report).toContain(slip);
});
