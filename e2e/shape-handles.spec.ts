import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

test('a box is resized by a corner, a polygon gains and loses a point, and crowded handles stay hidden', async ({
  openEditor,
  page,
}) => {
  const shapes = [
    { type: 'box', size: [100, 60], position: [-150, 0], rotation: 90 },
    {
      type: 'polygon',
      position: [150, 0],
      points: [
        [-50, -50],
        [50, -50],
        [0, 80],
      ],
    },
  ];
  const project = await openEditor({
    files: sceneFiles([
      { id: 'rock', components: [{ id: 'body', type: 'collisionObject', shapes }] },
      {
        id: 'wells',
        components: [60, 90, 120].map((range) => ({ id: `to${range}`, type: 'gravityWell', range })),
      },
    ]),
  });
  const editor = new EditorPage(page);
  const saved = async () => (await editor.saved(project)).rock.components[0].shapes;
  await editor.select('rock');
  await editor.drag(await editor.at(-180, 50), await editor.at(-200, 90));
  await editor.drag(await editor.at(150, -50), await editor.at(150, -90));
  const [box, polygon] = await saved();
  expect(box).toMatchObject({ size: [140, 80], position: [-160, 20] });
  expect(polygon.points).toEqual(shapes[1].points.toSpliced(1, 0, [0, -90]));
  const { x, y } = await editor.at(150, -90);
  await page.mouse.dblclick(x, y);
  expect((await saved())[1].points).toEqual(shapes[1].points);

  // An object with three sets of handles shows none, until one of those components is selected.
  const ranges = [];
  for (const id of ['wells', 'wells#to120']) {
    await editor.select(id);
    await editor.drag(await editor.at(-85, -85), await editor.at(-100, -85));
    ranges.push((await editor.saved(project)).wells.components[2].range);
  }
  expect(ranges).toEqual([120, 131]);
});
