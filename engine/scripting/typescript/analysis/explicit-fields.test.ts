import { expect, it } from 'vitest';
import { describeProblem } from '../../../base/problem';
import { sampleNamed } from '../../../testing/manual';
import { createProject, MAIN, startGame } from '../../../testing/projects';
import { sampleCurve, sampleGradient } from '../runtime/field-values';

const guard = (values = {}) => [
  { id: 'guard', position: [10, 0], components: [{ id: 'code', file: '/guard.ts', ...values }] },
];
const files = { '/guard.ts': sampleNamed('fields.ts.0'), '/coin.prefab.json': { format: 1, objects: [] } };

it("the manual's guard has its defaults, and walks the route that a scene gives it", async () => {
  const { world, step, problems } = await startGame(
    guard({ route: [{}, { y: 30 }], pace: [{ value: 60 }], drops: [{}] }),
    files,
  );
  step(20);
  const entity = world.find('/guard');
  expect({ problems, position: world.transforms.position(entity).map(Math.round) }).toEqual({
    problems: [],
    position: [10, 20, 0],
  });
  expect(world.components.of(entity)[0].data).toMatchObject({
    sight: 120,
    post: { x: 0, y: 150, width: 160, height: 80 },
    glow: [
      { at: 0, value: [1, 1, 1, 1] },
      { at: 1, value: [1, 1, 1, 0] },
    ],
    drops: [{ prefab: '', chance: 0.5 }],
  });
});

it('an item is checked, and follows the file that it names', () => {
  const { project, index } = createProject(
    guard({ drops: [{ prefab: '/coin.prefab.json', chance: 2 }], post: { width: -1 } }),
    files,
  );
  expect(
    index
      .problems()
      .map(({ field }) => field)
      .sort(),
  ).toEqual(['drops[0].chance', 'post.width']);
  project.execute([{ op: 'moveFile', file: '/coin.prefab.json', to: '/gem.prefab.json' }], { document: MAIN });
  expect(project.textOf(MAIN)).toContain('/gem.prefab.json');
});

it.each([
  ['Field.list()', 'takes what one item is'],
  ["Field.list(0, ['a'])", 'a[0] must be a finite number'],
  ["Field.choice(['a', 'b'])", 'takes its default and then its choices'],
  ['Field.point(5)', 'The default of a'],
  ['Field.curve([{ at: 2, value: 1 }])', 'at most 1'],
  ['Field.circle(5)', 'radius, curve, gradient or list'],
])('%s says what is wrong', (declared, message) => {
  const source = `import { defineComponent, Field } from 'diorama';\nexport const A = defineComponent('A', { a: ${declared} });`;
  expect(createProject([], { '/a.ts': source }).index.problems().map(describeProblem)).toEqual([
    expect.stringContaining(message),
  ]);
});

it('sampling goes straight between stops in any order, and is level past the ends', () => {
  const curve = [
    { at: 0.75, value: -2 },
    { at: 0.25, value: 2 },
  ];
  expect([0, 0.25, 0.5, 0.625, 9].map((at) => sampleCurve(curve, at))).toEqual([2, 2, 0, -1, -2]);
  expect(
    sampleGradient(
      [
        { at: 0, value: [0, 0, 0] },
        { at: 1, value: [1, 0, 0, 0] },
      ],
      0.5,
    ),
  ).toEqual([0.5, 0, 0, 0.5]);
});
