import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const GUARD = `import { defineComponent, Field } from 'diorama';
export const Guard = defineComponent('Guard', {
  route: Field.list(Field.point(), [{ x: 0, y: 0 }, { x: 200, y: 0 }, { x: 200, y: 100 }]),
  stats: { health: 3, title: 'Sir' },
  title: '',
});`;

test("a user's fields are grouped, reordered, reset, dragged and mended", async ({ page, openEditor }) => {
  const objects = [{ id: 'sentry', components: [{ id: 'guard', type: 'Guard', stats: { hp: 5 } }] }];
  const project = await openEditor({ files: { ...sceneFiles(objects), '/guard.ts': GUARD } });
  const editor = new EditorPage(page);
  const button = (name: string) => editor.properties.getByRole('button', { name, exact: true });
  const guard = async () => (await editor.saved(project)).sentry.components[0];
  const xs = async () => (await guard()).route?.map(({ x = 0 }) => Math.round(x / 100));

  await editor.select('sentry');
  await button('Move it to health').click();
  await expect(
    editor.properties.getByRole('group', { name: 'Stats' }).getByLabel('Health', { exact: true }),
  ).toHaveValue('5');
  await button('More for point 1').click();
  await page.getByRole('menuitem', { name: 'Move Down' }).click();
  expect(await xs()).toEqual([2, 0, 2]);
  await button('Reset route').click();
  expect(await xs()).toBeUndefined();

  // With only the component selected, its point comes before the object's gizmo.
  await editor.select('sentry#guard');
  await editor.drag(await editor.at(0, 0), await editor.at(-100, -100));
  expect(await xs()).toEqual([-1, 2, 2]);
  await editor.clickAt(200, 100);
  await page.keyboard.press('Delete');
  expect(await xs()).toEqual([-1, 2]);

  // On Linux the middle button pastes, which a pan must not.
  const { x, y } = await editor.at(-200, 100);
  await page.mouse.click(x, y, { button: 'middle' });
  expect(await xs()).toEqual([-1, 2]);
  await expect(page.getByText('The clipboard holds')).toHaveCount(0);
});
