import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLACK, object, RED, sprite } from './support/picture';
import { pixelsOf } from './support/pixels';

const EAR =
  'function on_message(self, id) if not self.said then self.said = true print(id, math.floor(go.get_position().y / 50)) end end';

test('a curved hill with collision and a patrol are drawn by hand, and play', async ({ page, openEditor }) => {
  const ear = { id: 'ear', file: '/ear.lua' };
  const ball = { id: 'body', type: 'collisionObject', shapes: [{ type: 'circle', radius: 16 }] };
  const objects = [
    { id: 'hill', position: [0, -200, 0] },
    {
      id: 'route',
      position: [-300, 200, 0],
      components: [{ id: 'path', type: 'path', points: [{}, { position: [200, 0] }] }],
    },
    { id: 'guard', components: [{ id: 'walk', type: 'pathFollower', path: 'route', speed: 600 }, ear] },
    { id: 'ball', position: [0, 100, 0], components: [ball, ear] },
  ];
  const project = await openEditor({ files: { ...sceneFiles(objects), '/ear.lua': EAR } });
  const editor = new EditorPage(page);
  const drag = async (from: [number, number], to: [number, number]) =>
    editor.drag(await editor.at(...from), await editor.at(...to));
  const pointsOf = async (id: string) => (await editor.saved(project))[id].components[0].points;
  const near = (x: number, y: number) => [x, y].map((value) => expect.closeTo(value, -0.9));

  await editor.select('hill');
  await editor.properties.getByRole('button', { name: 'Add Component', exact: true }).click();
  await page.keyboard.type('Path fill');
  await page.keyboard.press('Enter');
  await editor.properties.getByRole('button', { name: 'Add collision' }).click();
  await drag([160, -240], [420, -240]);
  await drag([0, -80], [0, 10]);
  await drag([80, 10], [200, 10]);
  await drag([-80, 10], [-80, -50]);
  expect((await pointsOf('hill'))[1]).toEqual({ position: near(0, 210), in: near(-80, -60), out: near(160, 120) });
  await page.keyboard.press('ControlOrMeta+Z');
  expect((await pointsOf('hill'))[1]).toMatchObject({ in: near(-80, 0), out: near(200, 0) });

  // The path is picked by its line. Its middle adds a point, and so does the dot beyond its end.
  await editor.clickAt(-150, 200);
  await editor.expectSelected('route');
  const end = await editor.at(-100, 200);
  await editor.drag({ x: end.x + 32, y: end.y }, await editor.at(300, 320));
  await editor.clickAt(100, 260);
  expect(await pointsOf('route')).toHaveLength(4);
  await page.mouse.dblclick(end.x, end.y);
  await page.keyboard.down('Alt');
  await editor.clickAt(100, 260);
  await page.keyboard.up('Alt');
  expect(await pointsOf('route')).toMatchObject([{}, { out: expect.anything() }, { position: near(600, 120) }]);

  // The guard shows at the start of its path, and slides along it.
  await editor.select('guard');
  await drag([-300, 200], [100, 270]);
  expect((await editor.saved(project)).guard.components[0].progress).toBeCloseTo(0.66, 1);

  expect(JSON.parse(project.read('/main.scene.json')).format).toBe(2);

  await page.keyboard.press('F5');
  await page.locator('[data-tab]', { hasText: 'Console' }).click();
  await expect(page.getByText(/path_end_reached.*\d/)).toBeVisible();
  await expect(page.getByText(/(collision|contact_point)_response\W+0/)).toBeVisible();
});

test("the viewport shows the shadow of a path's collider", async ({ page, openEditor }) => {
  const material = '/builtins/materials/lit.material.json';
  const solid = { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'pathLine', radius: 5 }] };
  const lamp = { id: 'light', type: 'light', color: [1, 0, 0], intensity: 100, range: 2000 };
  await openEditor({
    files: sceneFiles([
      object('wall', [0, 0], sprite({ material, size: [800, 400] })),
      object(
        'fence',
        [0, 0],
        { id: 'path', type: 'path', points: [-50, 50].map((y) => ({ position: [0, y] })) },
        solid,
      ),
      object('lamp', [-300, 0, 50], lamp, { id: 'shadows', type: 'shadows' }),
    ]),
  });
  const editor = new EditorPage(page);
  await editor.command('Show Grid');
  const read = async () => {
    const [points, pixels] = [[await editor.at(-150, 30), await editor.at(200, 30)], await pixelsOf(page)];
    return points.map(({ x, y }) => pixels.at(Math.round(x), Math.round(y)));
  };
  await expect.poll(read).toEqual([RED, BLACK]);
});
