import { expect, it } from 'vitest';
import { describeProblem } from '../base/problem';
import { importFeatures } from '../catalog/simulations';
import { describeScene } from '../document/model/scene-description';
import { analysisOf } from '../document/model/text-analysis';
import { sampleNamed } from '../testing/manual';
import { createProject, MAIN } from '../testing/projects';
import { runTool } from './run-tool';
import { buildTool } from './tool-job';

const OBJECTS = [
  { id: 'ship', position: [10, 0], rotation: 90, components: [{ id: 'art', type: 'sprite' }] },
  {
    id: 'gun',
    parent: 'ship',
    position: [5, 0],
    components: [{ id: 'broken', type: 'sprite', image: '/missing.png' }],
  },
];
const toolWith = (body: string) =>
  `import { defineTool, go } from 'diorama';\nimport { twice } from './lib';\nexport default defineTool({ label: 'A', run(context) {\n${body}\n} });`;

async function run(body: string, texts?: Record<string, string>, lib = 'export const twice = (n: number) => n * 2;') {
  const { index, readAsset } = createProject(OBJECTS, { '/a.ts': toolWith(body), '/lib.ts': lib });
  const { bundle, problems } = await buildTool(index, { readAsset }, '/a.ts');
  if (!bundle) return describeProblem(problems[0]);
  const scene = { path: MAIN, objects: describeScene(index.scene(MAIN)!, true) };
  const job = {
    bundle,
    file: '/a.ts',
    name: 'default',
    seed: 1,
    parameters: { by: 4 },
    scene,
    selection: ['gun'],
    files: [],
    texts,
  };
  const outcome = await runTool(job, await importFeatures(bundle.features));
  return 'problem' in outcome ? describeProblem(outcome.problem) : outcome;
}

it('a tool reads its parameters and the selection, whatever is wrong in the scene, and returns commands', async () => {
  const body = `const [gun] = context.selection; console.log(gun.parent, gun.components[0].values.tint);
    return [{ op: 'set', object: gun.id, field: 'position', value: gun.worldPosition.map((n) => n + twice(context.parameters.by)) }];`;
  expect(await run(body)).toEqual({
    log: ['ship [1,1,1,1]'],
    commands: [{ op: 'set', object: 'gun', field: 'position', value: [18, 13, 8] }],
  });
});

it('one that reads a file asks for the texts, even if it catches the error', async () => {
  const body = `try { console.log(context.project.read('x.lua')); } catch { return [{ op: 'deleteFile' }]; }`;
  expect(await run(body)).toEqual({ log: [], needsTexts: true });
  expect(await run(body, { '/x.lua': 'hi' })).toEqual({ log: ['hi'], commands: [] });
});

it.each([
  ["throw new Error('No luck');", '/a.ts:4: error: No luck'],
  ['for (;;);', '/a.ts:4: error: An endless loop'],
  ['return 5;', '/a.ts: error: A tool must return a list of commands'],
  ["return [{ op: 'set', value: [0 / 0] }];", 'A command has NaN'],
  ['go.delete();', '/a.ts:4: error: The engine cannot be called'],
])('%s says why it failed', async (body, message) => {
  expect(await run(body)).toContain(message);
});

it('an error in what it imports keeps it from running', async () => {
  expect(await run('twice(1);', undefined, 'export const = ;')).toContain('/lib.ts:1: error: Syntax error');
});

it('tools are read from the source, and a faulty one says what it lacks', () => {
  const analyze = (source: string) =>
    analysisOf(
      createProject([], { '/a.ts': `import { defineTool, Field } from 'diorama';\n${source}` }).project,
      '/a.ts',
    );
  const { tools } = analyze(
    "/** Rings. */\nexport const ring = defineTool({ label: 'Ring', parameters: { id: 'a', count: Field.number(3, { min: 1 }) }, run() {} });",
  );
  expect(tools).toMatchObject([
    { name: 'ring', label: 'Ring', doc: 'Rings.', fields: { id: { kind: 'string' }, count: { min: 1 } } },
  ]);
  const faults = [
    "defineTool({ label: 'A', run() {} });",
    "export default defineTool({ lable: 'A', run() {} });",
    "export default defineTool({ label: 'A' });",
  ];
  expect(faults.map((source) => analyze(source).findings?.[0].message)).toEqual([
    expect.stringContaining('Export the tool'),
    'A tool has no "lable". Did you mean "label"?',
    expect.stringContaining('a run function'),
  ]);
});

it("the manual's tool adds a row that the project takes", async () => {
  const files = { '/row.ts': sampleNamed('tools.ts.0'), '/coin.prefab.json': { format: 1, objects: [{ id: 'coin' }] } };
  const { project, index, readAsset } = createProject([], files);
  const { bundle } = await buildTool(index, { readAsset }, '/row.ts');
  const parameters = { prefab: '/coin.prefab.json', count: 2, gap: 10 };
  const job = {
    bundle: bundle!,
    file: '/row.ts',
    name: 'default',
    seed: 1,
    parameters,
    scene: { path: MAIN, objects: [] },
    selection: [],
    files: [],
  };
  const { commands } = await runTool(job, await importFeatures(bundle!.features));
  expect(project.execute(commands, { document: MAIN }).ok).toBe(true);
  expect(
    describeScene(index.scene(MAIN)!, false).flatMap(({ prefab, position }) => (prefab ? position[0] : [])),
  ).toEqual([10, 20]);
});
