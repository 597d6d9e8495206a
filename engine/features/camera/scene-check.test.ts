import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFile } from '../../document/io/project-file';
import { createProject, MAIN } from '../../testing/projects';

const IDS = ['a', 'b', 'c', 'd'];
const id = fc.constantFrom(...IDS);
const command = fc.oneof(
  fc.record({
    op: fc.constant('set'),
    object: id,
    field: fc.constant('position[2]'),
    value: fc.constantFrom(0, 0.75, 2),
  }),
  fc.record({ op: fc.constant('reparent'), object: id, parent: fc.option(id) }),
  fc.record({ op: fc.constant('rename'), object: id, to: fc.constantFrom(...IDS, 'e') }),
  fc.record({ op: fc.constant('removeObject'), object: id }),
);

test('after any edits, what is out of sight is what a fresh look at the saved scene finds', () => {
  const unseen = ({ index }) =>
    index
      .problems()
      .map(({ object, message }) => object + message)
      .sort();
  let warnings = 0;
  const property = fc.property(fc.array(command, { minLength: 6 }), (commands) => {
    const edited = createProject(IDS.map((name) => ({ id: name, components: [{ id: 's', type: 'sprite' }] })));
    for (const each of commands) {
      edited.project.execute([each], { document: MAIN });
      const saved = JSON.parse(formatFile(edited.project.files.get(MAIN)));
      expect(unseen(edited)).toEqual(unseen(createProject(saved.objects)));
      warnings += unseen(edited).length;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(warnings).toBeGreaterThan(20);
});

test('nothing is said to be out of sight while the project has a render script', () => {
  const { project, index } = createProject(
    [{ id: 'a', position: [0, 0, 5], components: [{ id: 's', type: 'sprite' }] }],
    {
      '/own.render.lua': 'function update() end',
    },
  );
  const countWith = (value) => {
    project.execute([{ op: 'setData', file: '/diorama.json', field: 'renderScript', value }], {
      document: '/diorama.json',
    });
    return index.problems().filter(({ message }) => message.includes('not drawn')).length;
  };
  expect(['', '/own.render.lua', ''].map(countWith)).toEqual([1, 0, 1]);
});
