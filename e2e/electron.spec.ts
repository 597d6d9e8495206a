import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { findElectron, hasDisplay } from '../main/launch/installed-programs.mjs';
import { toLaunchArgument } from '../main/launch/launch-options';
import { ROOT } from './support/cli';
import { expect, test } from './support/fixtures';
import { squaresProject } from './support/scenes';

const executablePath = findElectron(ROOT);

test.skip(!executablePath, 'Electron is not downloaded. Run "npx install-electron".');
test.skip(!hasDisplay(), 'Electron needs a display. Run under xvfb-run.');

test('the shell shows the editor, with its bridge and a close guard', async ({ cli, makeProject }) => {
  const { dir } = makeProject({ files: squaresProject() });
  const args = [join(ROOT, 'out/main/shell.js'), toLaunchArgument({ dir })];
  const app = await _electron.launch({ executablePath, args, env: cli.env as Record<string, string> });
  try {
    const page = await app.firstWindow();
    await expect(page.getByText('square', { exact: true }).first()).toBeVisible();
    expect(await page.evaluate('[typeof dioramaShell.setMenus, typeof require]')).toEqual(['function', 'undefined']);

    await app.evaluate(({ dialog }) => {
      const questions: unknown[] = [];
      Object.assign(globalThis, { questions });
      dialog.showMessageBox = async (...args: unknown[]) => ({
        response: questions.push(args[1]) && 2,
        checkboxChecked: false,
      });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: ['/picked'] });
    });
    await page.evaluate('dioramaShell.setUnsaved(["/main.scene.json"])');
    expect(await page.evaluate('dioramaShell.chooseFolder({ title: "", defaultPath: "" })')).toBe('/picked');
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await expect
      .poll(() => app.evaluate('globalThis.questions.map(({ detail }) => detail)'))
      .toEqual(['/main.scene.json']);
    expect(page.isClosed()).toBe(false);
  } finally {
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy()).catch(() => {});
    await app.close();
  }
});
