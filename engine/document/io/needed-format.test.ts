import { expect, test } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';

function formatsAfter(commands, files = {}, path = MAIN) {
  const { project } = createProject([{ id: 'a', components: [{ id: 'body', type: 'collisionObject' }] }], files);
  return commands.map((command) => {
    expect(project.execute([command], { document: path }).problem).toBeUndefined();
    return JSON.parse(project.textOf(path)).format;
  });
}
const addYSort = { op: 'addComponent', object: 'a', value: { type: 'ySort' } };

test('a scene has format 2 only while it has a type that the first release lacks', () => {
  expect(formatsAfter([addYSort, { op: 'removeComponent', object: 'a', component: 'ySort' }])).toEqual([2, 1]);
});

test("a project's own type of the same name needs no newer format", () => {
  const source = "import { defineComponent } from 'diorama';\nexport const Sort = defineComponent('ySort');";
  expect(formatsAfter([addYSort], { '/sort.ts': source })).toEqual([1]);
});

test('a field with a format gives it to a scene or a data file while it is stored', () => {
  const oneWay = (value) => ({ op: 'set', object: 'a', component: 'body', field: 'oneWay', value });
  const pixelArt = (value) => ({ op: 'setData', file: '/diorama.json', field: 'pixelArt', value });
  expect(formatsAfter([true, false].map(oneWay))).toEqual([2, 1]);
  expect(formatsAfter([true, false].map(pixelArt), {}, '/diorama.json')).toEqual([2, 1]);
});

test('a malformed added component is named with its line', () => {
  const text = '{ "format": 2, "objects": [\n{ "id": "a", "overrides": { "head": { "@add": 3 } } }] }';
  expect(createProject([], { [MAIN]: text }).index.problems()).toMatchObject([
    { line: 2, message: expect.stringContaining('@add') },
  ]);
});
