import { sampleNamed } from '../engine/testing/manual';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

test("a script's points, rectangle, radius and curve are edited by their handles", async ({ page, openEditor }) => {
  const guard = { id: 'guard', components: [{ id: 'code', file: '/guard.ts' }] };
  const project = await openEditor({ files: { ...sceneFiles([guard]), '/guard.ts': sampleNamed('fields.ts.0') } });
  const editor = new EditorPage(page);
  const drag = async (from: [number, number], to: [number, number]) =>
    editor.drag(await editor.at(...from), await editor.at(...to));
  await editor.select('guard');
  await drag([200, 0], [240, -120]);
  await drag([120, -60], [-120, -140]);
  await drag([84.85, 84.85], [-150, 0]);
  await drag([80, 110], [160, 90]);
  await editor.properties.getByRole('button', { name: 'Pace stop 2' }).click();
  await editor.type('Pace value', '300');
  await page.keyboard.press('Enter');
  const saved = async () => (await editor.saved(project)).guard.components[0];
  const near = (value: number) => expect.closeTo(value, -0.5);
  expect(await saved()).toMatchObject({
    route: [{}, { x: near(-120), y: near(-140) }, { x: near(240), y: near(-120) }],
    sight: near(150),
    post: { x: near(40), y: near(140), width: near(240), height: near(100) },
    pace: [{ value: 40 }, { at: 0.5, value: 300 }, { at: 1, value: 40 }],
  });
  const { x, y } = await editor.at(-120, -140);
  await page.mouse.dblclick(x, y);
  expect((await saved()).route).toHaveLength(2);
  await page.keyboard.press('ControlOrMeta+Z');
  expect((await saved()).route).toHaveLength(3);
});
