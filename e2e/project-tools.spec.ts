import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const FAULTY = `import { defineTool } from 'diorama';
const hide = { op: 'removeObject', object: 'a' } as const;
export const thrower = defineTool({ label: 'Throw Up', run({ project }) {
  throw new Error(\`No luck with \${JSON.parse(project.read('/main.scene.json')).objects.length}\`);
} });
export const looper = defineTool({ label: 'Loop On', run() { for (;;); } });
export const bad = defineTool({ label: 'Bad Command', run: () => [hide, { op: 'removeObject', object: 'nobody' }] });`;

test("a project's own tool asks for its parameters and is one undo step; a faulty one changes nothing", async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: { ...sceneFiles([{ id: 'a' }, { id: 'b' }]), '/faulty.ts': FAULTY } });
  const editor = new EditorPage(page);
  const choose = async (name: string) => {
    await page.getByRole('menuitem', { name: 'Tools', exact: true }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('New Tool…');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(page.locator('.view-lines')).toContainText('defineTool');
  await page.locator('[data-tab="/main.scene.json"]').click();
  await editor.select('a');
  await editor.select('b', ['Shift']);
  await choose('Arrange in a Ring…');
  const radius = page.getByRole('dialog').getByRole('textbox', { name: 'Radius' });
  await radius.fill('-5');
  await expect(page.getByRole('button', { name: 'Run' })).toBeDisabled();
  await radius.fill('50');
  await page.keyboard.press('Enter');
  await expect(editor.field('Position x')).toHaveValue('');
  expect(await editor.saved(project)).toEqual({ a: { position: [50, 0, 0] }, b: { position: [-50, 0, 0] } });
  await editor.select('a');
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await editor.saved(project)).toEqual({ a: {}, b: {} });

  for (const [tool, reason] of [
    ['Throw Up', 'No luck with 2'],
    ['Loop On', 'An endless loop'],
    ['Bad Command', 'Command 2: '],
  ]) {
    await editor.command(tool);
    await expect(page.getByText(`${tool} changed nothing. ${reason}`)).toBeVisible();
  }
  await expect(editor.row('a')).toBeVisible();
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
});
