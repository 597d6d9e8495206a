import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';
import { formatFile } from '../io/project-file';
import { mergeFiles } from './merge';

const MAP = '/m.tilemap.json';
const sprite = (more = {}) => ({ id: 'sprite', type: 'sprite', ...more });
const BASE = [
  { id: 'a', components: [sprite()] },
  {
    id: 'b',
    position: [1, 2, 0],
    components: [sprite({ flipX: true }), { id: 'body', type: 'collisionObject', shapes: [{ size: [5, 5] }] }],
  },
  { id: 'c', parent: 'b' },
  { id: 'd', components: [{ id: 'follow', type: 'followTarget', target: 'a', useBounds: true }] },
  { id: 'e' },
];
const FILES = {
  '/t.tileset.json': { format: 1 },
  [MAP]: { format: 1, tileSets: [{ tileSet: '/t.tileset.json' }], layers: [{ rows: ['0,1: 1 1 1', '0,0: 2*9'] }] },
};

/** The base after these commands, of which any that is refused is left out. Or a scene written by hand. */
function version(edits) {
  const { project } = createProject(edits.objects ?? BASE, FILES);
  for (const command of edits.objects ? [] : edits) project.execute([command], { document: MAIN });
  return project;
}

function merged(ours, theirs, path = MAIN) {
  const versions = [[], ours, theirs].map(version);
  const { file, conflicts } = mergeFiles(
    { project: versions[1], path },
    versions.map(({ files }) => files.get(path)),
  );
  const { project, index } = createProject(BASE, { ...FILES, [path]: formatFile(file) });
  const json = () => JSON.parse(formatFile(project.files.get(path)));
  const errors = () =>
    index
      .problems()
      .filter(({ severity }) => severity === 'error')
      .map(({ message }) => message);
  const take = (side) => {
    while (json().conflicts)
      expect(
        project.execute([{ op: 'resolveConflict', file: path, index: 0, side }], { document: path }),
      ).toMatchObject({ ok: true });
    return json();
  };
  const objects = () => Object.fromEntries(json().objects.map(({ id, key: _, ...rest }) => [id, rest]));
  return { conflicts, json, errors, take, objects };
}
const jsonOf = (edits, path = MAIN) => JSON.parse(formatFile(version(edits).files.get(path)));
const set = (address, field, value) => ({
  op: 'set',
  object: address.split('#')[0],
  component: address.split('#')[1],
  field,
  value,
});
const rename = (object, to) => ({ op: 'rename', object, to });
const add = (object, parent = null) => ({ op: 'addObjects', objects: [object], parent });
const remove = (object) => ({ op: 'removeObject', object });
const under = (object, parent) => ({ op: 'reparent', object, parent });
const rows = (value, layer = 0) => ({ op: 'setData', file: MAP, field: `layers[${layer}].rows`, value });

describe('a clean merge', () => {
  test('follows a rename into what the other side edits, adds beneath it and points at it', () => {
    const { objects, errors } = merged(
      [rename('e', 'eye')],
      [set('e', 'rotation', 9), add({ id: 'lid' }, 'e'), set('d#follow', 'target', 'e')],
    );
    expect([objects().eye, objects().lid, objects().d.components[0].target, errors()]).toEqual([
      { rotation: 9 },
      { parent: 'eye' },
      'eye',
      [],
    ]);
  });

  test('recognizes a rename that was made in a text editor', () => {
    const byHand = JSON.parse(JSON.stringify(BASE).replaceAll('"b"', '"boat"'));
    const { objects, conflicts } = merged({ objects: byHand }, [set('b', 'rotation', 9)]);
    expect([objects().boat.rotation, objects().b, objects().c.parent, conflicts]).toEqual([9, undefined, 'boat', []]);
  });

  test('keeps two objects, or components, that were added under one id, and the references to each', () => {
    const { objects, errors } = merged(
      [add({ id: 'new', rotation: 1 }), { op: 'addComponent', object: 'e', value: { type: 'sprite' } }],
      [
        add({ id: 'new', rotation: 2 }),
        set('d#follow', 'target', 'new'),
        { op: 'addComponent', object: 'e', value: { type: 'sprite', flipY: true } },
      ],
    );
    expect([objects().new, objects().new2, objects().d.components[0].target, errors()]).toEqual([
      { rotation: 1 },
      { rotation: 2 },
      'new2',
      [],
    ]);
    expect(objects().e.components.map(({ id }) => id)).toEqual(['sprite', 'sprite2']);
  });

  test('joins two reorders, and edits inside one item of a list', () => {
    const first = (object, before) => ({ op: 'reparent', object, parent: null, before });
    const { json, objects } = merged(
      [first('e', 'a'), set('b#body', 'shapes[0].rotation', 5)],
      [first('d', 'b'), set('b#body', 'shapes[0].size', [7, 7])],
    );
    expect(json().objects.map(({ id }) => id)).toEqual(['e', 'a', 'd', 'b', 'c']);
    expect(objects().b.components[1].shapes).toEqual([{ size: [7, 7], rotation: 5 }]);
  });

  test('joins cells of one row, under a layer that one side has renamed', () => {
    const { json, errors } = merged(
      [rows(['0,1: 5 1 1', '0,0: 2*9']), { op: 'setData', file: MAP, field: 'layers[0].id', value: 'ground' }],
      [rows(['4,2: 7h', '0,1: 1 1 . 6', '0,0: 2*9'])],
      MAP,
    );
    expect([json().layers, errors()]).toEqual([[{ id: 'ground', rows: ['4,2: 7h', '0,1: 5 1 . 6', '0,0: 2*9'] }], []]);
  });
});

describe('a conflict', () => {
  test.each([
    [
      'one field',
      [set('b', 'position', [5, 2, 0])],
      [set('b', 'position', [1, 9, 0])],
      'b position. Ours: [5, 2, 0]. Theirs: [1, 9, 0]',
    ],
    [
      'a field against its reset',
      [set('b#body', 'shapes[0].radius', 3), set('b#body', 'shapes[0].size', [8, 8])],
      [set('b#body', 'shapes[0].radius', 3), set('b#body', 'shapes[0].size', [64, 64])],
      'Theirs: the default',
    ],
    ['two names', [rename('a', 'x')], [rename('a', 'y')], 'x id. Ours: "x". Theirs: "y"'],
    ['delete against edit', [remove('e')], [set('e', 'rotation', 3)], 'e. Ours: deleted. Theirs: edited'],
    [
      'edit against delete',
      [set('a#sprite', 'flipY', true)],
      [{ op: 'removeComponent', object: 'a', component: 'sprite' }],
      'a#sprite. Ours: edited. Theirs: deleted',
    ],
    [
      'a rule across fields',
      [set('d#follow', 'boundsMin', [50, 0])],
      [set('d#follow', 'boundsMax', [20, 9])],
      'in d#follow.',
    ],
  ])('over %s is an error until it is settled, and either side comes back whole', (_, ours, theirs, message) => {
    expect(merged(ours, theirs).errors()).toEqual([expect.stringContaining(message)]);
    expect(merged(ours, theirs).take('ours')).toEqual(jsonOf(ours));
    expect(merged(ours, theirs).take('theirs')).toEqual(jsonOf(theirs));
  });

  test('over a cycle gives either side its parents', () => {
    const [ours, theirs] = [[under('a', 'e')], [under('e', 'a')]];
    const parents = ({ objects }) => Object.fromEntries(objects.map(({ id, parent }) => [id, parent]));
    expect(merged(ours, theirs).errors()).toEqual([
      expect.stringContaining('Ours: e at the top, a under e. Theirs: e under a, a at the top'),
    ]);
    expect(merged(ours, theirs).take('ours')).toEqual(jsonOf(ours));
    expect(parents(merged(ours, theirs).take('theirs'))).toEqual(parents(jsonOf(theirs)));
  });

  test('keeps a deleted object that the other side has begun to use', () => {
    expect(merged([remove('e')], [add({ id: 'lid' }, 'e')]).errors()).toEqual([
      expect.stringContaining('Theirs: holds lid'),
    ]);
    expect(merged([set('d#follow', 'target', 'e')], [remove('e')]).errors()).toEqual([
      expect.stringContaining('Ours: used by d'),
    ]);
  });

  test('over cells is one for each patch, and the rest of the row merges', () => {
    const run = () => merged([rows(['0,0: 3 3 2*6 3'])], [rows(['0,1: 1 1 1', '0,0: 4 4 2 2 9 2*3 4'])], MAP);
    expect(run().errors()).toEqual([
      expect.stringContaining('at cell 1, 1 and 1 more. Ours: tile 3. Theirs: tile 4'),
      expect.stringContaining('at cell 9, 1.'),
    ]);
    expect(run().take('ours').layers[0].rows).toEqual(['0,0: 3 3 2 2 9 2*3 3']);
    expect(run().take('theirs').layers[0].rows).toEqual(['0,0: 4 4 2 2 9 2*3 4']);
  });
});

describe('for any edits', () => {
  const SEED = { seed: 11, numRuns: Number(process.env.MUTATIONS ?? 150) };
  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'x', 'y');
  const small = fc.integer({ min: 1, max: 3 });
  const command = fc.oneof(
    fc.tuple(id, small).map(([object, value]) => set(object, 'rotation', value)),
    fc.tuple(id, small).map(([object, value]) => set(`${object}#sprite`, 'size', [value, 1])),
    fc.tuple(id, id).map(([object, to]) => rename(object, to)),
    fc.tuple(id, fc.option(id), small).map(([name, parent, rotation]) => add({ id: name, rotation }, parent)),
    fc
      .tuple(id, fc.option(id), fc.option(id, { nil: undefined, freq: 2 }))
      .map(([object, parent, before]) => ({ ...under(object, parent), before })),
    fc.tuple(id, id).map(([object, target]) => set(`${object}#follow`, 'target', target)),
    fc
      .tuple(id, small)
      .map(([object, size]) => ({ op: 'addComponent', object, value: { type: 'sprite', size: [size, 2] } })),
    id.map((object) => ({ op: 'removeComponent', object, component: 'sprite' })),
    id.map(remove),
  );
  const edits = fc.array(command, { maxLength: 6 });
  const withoutKeys = (json) => JSON.parse(JSON.stringify(json, (name, value) => (name === 'key' ? undefined : value)));

  test('merging with an unchanged side gives the other side', () => {
    fc.assert(
      fc.property(edits, (each) => {
        for (const result of [merged(each, []), merged([], each)])
          expect(withoutKeys(result.json())).toEqual(withoutKeys(jsonOf(each)));
      }),
      SEED,
    );
  });

  test('edits to different fields commute', () => {
    const fields = [
      ['a', 'rotation'],
      ['b', 'rotation'],
      ['b#body', 'mass'],
      ['b#body', 'friction'],
      ['b#body', 'shapes[0].rotation'],
      ['d#follow', 'damping'],
      ['d#follow', 'deadzone'],
    ];
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(2), small), { minLength: 7, maxLength: 7 }), (picks) => {
        const [ours, theirs] = [0, 1].map((side) =>
          picks.flatMap(([who, value], i) => (who === side ? set(...fields[i], value) : [])),
        );
        const both = jsonOf([...ours, ...theirs]);
        expect([merged(ours, theirs).json(), merged(theirs, ours).json()]).toEqual([both, both]);
      }),
      SEED,
    );
  });

  test('a clean merge of sound sides passes the check, and any conflict can be settled as ours', () => {
    const isSound = (each) => merged(each, each).errors().length === 0;
    fc.assert(
      fc.property(edits, edits, (ours, theirs) => {
        fc.pre(isSound(ours) && isSound(theirs));
        const result = merged(ours, theirs);
        expect(result.errors()).toHaveLength(result.conflicts.length);
        expect(result.take('ours').conflicts).toBeUndefined();
      }),
      SEED,
    );
  });
});
