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

const ASKING = `import { defineTool, Field } from 'diorama';
export default defineTool({
  label: 'Ask',
  parameters: { side: Field.choice('left', ['left', 'right']), file: Field.asset(['.txt']), end: '' },
  run: ({ parameters }) => [{ op: 'rename', object: 'a', to: parameters.side + parameters.file.slice(1, 3) + parameters.end }],
});`;

test("the lists of a tool's parameters are scrolled and chosen from by pointer, and a press beside the dialog closes it", async ({
  page,
  openEditor,
}) => {
  const notes = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`/${10 + i}.txt`, 'note']));
  await openEditor({ files: { ...sceneFiles([{ id: 'a' }]), ...notes, '/ask.ts': ASKING } });
  const editor = new EditorPage(page);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await editor.select('a');
  await editor.command('Ask');
  await button('Side').click();
  await page.getByRole('menuitem', { name: 'Right' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'File', exact: true }).click();
  await page.getByRole('listbox').getByRole('option', { name: '11.txt' }).hover();
  await page.mouse.wheel(0, 2000);
  await expect(page.getByRole('option', { name: '49.txt' })).toBeInViewport();
  await page.getByRole('option', { name: '49.txt' }).click();
  // Going to the file would put another document under the tool.
  await expect(button('Go to 49.txt')).toBeHidden();
  await page.getByRole('textbox', { name: 'End' }).fill('slip');
  await page.keyboard.press('Escape');
  await button('Run').click();
  await expect(editor.row('right49')).toBeVisible();

  await editor.command('Ask');
  await expect(button('Run')).toBeVisible();
  await page.mouse.click(20, 400);
  await expect(button('Run')).toBeHidden();
});
