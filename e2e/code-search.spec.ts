import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { writeFiles } from '../main/testing/files';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const HERO = 'local util = require "lib.util"\n\nfunction update(self)\n  util.heal(self)\nend\n';
const UTIL = 'local M = {}\n\nfunction M.heal(self)\n  self.health = 1\nend\n\nreturn M\n';
const TABLE = '\ufeffspell,cost\r\nHeal,3\r\n';
const FILES = {
  ...sceneFiles([{ id: 'hero', components: [{ id: 'script', file: '/hero.lua' }] }]),
  '/hero.lua': HERO,
  '/lib/util.lua': UTIL,
  '/spells.csv': TABLE,
  '/blob.dat': Uint8Array.of(104, 101, 97, 108, 0, 1),
};

const codeOf = (page: Page) => page.locator('.view-lines');
const bytesOf = (dir: string, path: string) => readFileSync(join(dir, path), 'utf8');

async function goTo(page: Page, name: string) {
  await expect(page.locator('[data-tab]').first()).toBeVisible();
  await page.keyboard.press('ControlOrMeta+P');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.type(name);
  await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(name);
  await page.keyboard.press('Enter');
}

test('finds in closed files, opens a result on its line, and replaces all as one undo step', async ({
  page,
  openEditor,
}) => {
  const { dir } = await openEditor({ files: FILES });
  const [editor, summary] = [new EditorPage(page), page.locator('.search-summary')];
  await expect(editor.row('hero')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+H');
  await expect(page.getByLabel('Find', { exact: true })).toBeFocused();
  await page.keyboard.type('heal');
  await expect(summary).toHaveText('4 results in 3 files');
  await page.getByRole('button', { name: 'Whole words' }).click();
  await expect(summary).toHaveText('3 results in 3 files');

  await page.getByRole('treeitem').filter({ hasText: 'function M.heal' }).click();
  await expect(codeOf(page)).toContainText('function M.heal');
  await page.keyboard.type('mend');
  await expect(codeOf(page)).toContainText('function M.mend(self)');
  await expect(summary).toHaveText('2 results in 2 files');

  await page.getByLabel('Replace with').fill('mend');
  await page.getByRole('button', { name: 'Replace All' }).click();
  await expect(page.getByText('No results')).toBeVisible();
  await editor.save();
  expect([bytesOf(dir, 'hero.lua'), bytesOf(dir, 'spells.csv')]).toEqual([
    HERO.replace('heal', 'mend'),
    TABLE.replace('Heal', 'mend'),
  ]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(summary).toHaveText('2 results in 2 files');
  await editor.save();
  expect([bytesOf(dir, 'hero.lua'), bytesOf(dir, 'spells.csv')]).toEqual([HERO, TABLE]);

  await page.getByRole('button', { name: 'Regular expression' }).click();
  await page.getByLabel('Find', { exact: true }).fill('(');
  await expect(page.getByText('Unterminated group')).toBeVisible();
});

test('goes to a definition in another Lua file, edits any text file, and refuses a binary one', async ({
  page,
  openEditor,
}) => {
  const { dir } = await openEditor({ files: FILES });
  const editor = new EditorPage(page);
  await goTo(page, 'hero.lua');
  await codeOf(page).getByText('heal').click();
  await page.keyboard.press('End');
  for (let i = 0; i < 7; i++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F12');
  await expect(codeOf(page)).toContainText('return M');
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await expect(page.getByLabel('Find', { exact: true })).toBeFocused();

  await goTo(page, 'spells.csv');
  await expect(codeOf(page)).toContainText('Heal,3');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('Fire,5\n');
  await editor.save();
  expect(bytesOf(dir, 'spells.csv')).toBe(`${TABLE}Fire,5\r\n`);
  await expect(async () => {
    await page.keyboard.press('ControlOrMeta+Z');
    await expect(codeOf(page)).not.toContainText('Fire', { timeout: 200 });
  }).toPass();
  await editor.save();
  expect(bytesOf(dir, 'spells.csv')).toBe(TABLE);
  await page.keyboard.press('ControlOrMeta+,');
  await expect(editor.properties).toContainText('diorama.json');

  await goTo(page, 'blob.dat');
  await expect(page.getByText('The file is binary, not text.')).toBeVisible();
});

test("the code editor knows the project's names, JSON, JavaScript and packages, and keeps the declarations on disk", async ({
  page,
  openEditor,
}) => {
  const { dir } = await openEditor({
    files: {
      ...sceneFiles([]),
      '/tsconfig.json': {},
      '/items.json': { sword: 3 },
      '/old.js': 'export const twice = (n) => 2 * n;',
      '/node_modules/@own/noise/package.json': { main: 'index.js', types: 'index.d.ts' },
      '/node_modules/@own/noise/index.js': 'exports.at = (x) => x;',
      '/node_modules/@own/noise/index.d.ts': 'export function at(x: number): number;',
      '/game.ts': `import { scene } from 'diorama';
import items from './items.json';
import { twice } from './old.js';
import { at } from '@own/noise';
export const all = () => [at(twice(items.sword)), items.shield, twice(1).length, at('1'), scene.change('/cave.scene.json')];`,
    },
  });
  await goTo(page, 'game.ts');
  await expect(codeOf(page)).toContainText('items.shield');
  await new EditorPage(page).command('Problems');
  const errors = page.getByRole('list', { name: 'Problems' }).getByText('Type error');
  await expect(errors).toHaveText([/shield/, /length/, /'string' is not/, /cave/], { timeout: 30_000 });
  writeFiles(dir, { '/cave.scene.json': { format: 1, objects: [] } });
  await expect(errors).toHaveCount(3);
  const names = '.diorama/project.d.ts';
  await expect.poll(() => existsSync(join(dir, names)) && bytesOf(dir, names)).toContain('/cave.scene.json');
});
