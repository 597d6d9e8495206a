import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseJson } from '../../base/json-text';
import { projectInMemory } from '../../catalog/memory-project';
import { mergeFiles } from '../merge/merge';
import { readComments } from './comment-reader';
import * as comments from './comments';
import { formatDocument, formatFile, parseFile } from './project-file';

const MAIN = '/main.scene.json';
const SCENE = `// The first level.
{
  "objects": [
    // The player.
    {
      "id": "hero",
      "position": [1, 2, 0], // On the ledge.
      "components": [
        /* Drawn
           by Ada. */
        { "id": "look", "type": "sprite", "image": "/hero.png" /* Temporary art. */ },
      ],
    },
    { "id": "coin", "rotation": 5 }, // Worth ten.
    // More to come.
  ],
}
// The end.
`;
const SETTINGS = '{\n  // Shown in the title.\n  "name": "Game", "mainScene": "/main.scene.json" // Starts here.\n}\n';
const withComments = (text, source) => comments.withComments(text, readComments(source));
const textsOf = (text) => readComments(text).comments.map((comment) => comment.text);

function open(files = {}) {
  const { project } = projectInMemory({ '/diorama.json': SETTINGS, [MAIN]: SCENE, '/hero.png': 'png', ...files });
  const run = (...commands) => expect(project.execute(commands, { document: MAIN })).toMatchObject({ ok: true });
  const save = () => project.pendingSaves().map((pending) => project.markSaved(pending));
  return { project, run, save, text: (path = MAIN) => project.textOf(path) };
}

describe('comments', () => {
  it('stay beside their object, component and field through a rename, a reorder and an edit', () => {
    const { run, text } = open();
    run(
      { op: 'rename', object: 'hero', to: 'player' },
      { op: 'reparent', object: 'coin', parent: null, before: 'player' },
      { op: 'set', object: 'player', field: 'position', value: [9, 2, 0] },
    );
    expect(text()).toBe(`// The first level.
{
  "format": 1,
  "objects": [
    { // Worth ten.
      "id": "coin",
      "rotation": 5
    },
    // The player.
    {
      "id": "player",
      "key": "hero",
      "position": [9, 2, 0], // On the ledge.
      "components": [
        /* Drawn
           by Ada. */
        {
          "id": "look",
          "type": "sprite",
          "image": "/hero.png" /* Temporary art. */
        }
      ]
    }
    // More to come.
  ]
}
// The end.
`);
  });

  it('survive the rename of a file that they refer to, and undo after a save gives back the very text', async () => {
    const { project, run, save, text } = open();
    await project.hold(['/hero.png'], async () => new Uint8Array(1));
    run({ op: 'moveFile', file: '/hero.png', to: '/ada.png' });
    expect(project.dirtyPaths()).not.toContain('/diorama.json');
    expect(text()).toContain('"/ada.png" /* Temporary art. */');
    save();
    project.undo(MAIN);
    expect(text()).toBe(SCENE);
    save();
    project.redo(MAIN);
    expect(textsOf(text())).toHaveLength(textsOf(SCENE).length);
  });

  it('stay in a data file, and in a file that is edited and moved', () => {
    const { run, text } = open();
    run(
      { op: 'set', object: 'coin', field: 'rotation', value: 6 },
      { op: 'moveFile', file: MAIN, to: '/b.scene.json' },
    );
    run({ op: 'setData', file: '/diorama.json', field: 'name', value: 'Other' });
    expect(text('/diorama.json')).toContain('// Shown in the title.\n  "name": "Other",');
    expect(text('/diorama.json')).toContain('"/b.scene.json" // Starts here.');
    expect(textsOf(text('/b.scene.json'))).toHaveLength(textsOf(SCENE).length);
  });

  it('come back with a deleted file, although what it refers to was renamed meanwhile', async () => {
    const shared = '/a.sprite.json';
    const { project, text } = open({ [shared]: '{ "image": "/hero.png" // Temporary.\n}' });
    await project.hold(['/hero.png'], async () => new Uint8Array(1));
    project.execute([{ op: 'deleteFile', file: shared }], { document: shared });
    project.execute([{ op: 'moveFile', file: '/hero.png', to: '/ada.png' }], { document: '/' });
    project.undo(shared);
    expect(text(shared)).toContain('"/ada.png" // Temporary.');
  });

  it('go with a deleted object and come back with it, but outlast a reset field', () => {
    const { project, run, save, text } = open();
    run({ op: 'reset', object: 'hero', field: 'position' });
    expect(text()).toContain('      ]\n      // On the ledge.\n    },');
    run({ op: 'removeObject', object: 'hero' }, { op: 'addObjects', objects: [{ id: 'rock' }] });
    expect(textsOf(text())).toEqual(['// The first level.', '// Worth ten.', '// More to come.', '// The end.']);
    save();
    project.undo(MAIN);
    expect(text()).toContain('// The player.\n    {\n      "id": "hero"');
  });

  it('follow a component to another object, and stay with the original of a copy', () => {
    const { run, text } = open();
    run({ op: 'moveComponent', object: 'hero', component: 'look', to: 'coin' });
    expect(text()).toMatch(/"id": "coin"[^}]*by Ada/);
    run({ op: 'duplicate', objects: ['coin'] }, { op: 'set', object: 'coin', field: 'rotation', value: 7 });
    expect(text()).toContain('// Worth ten.\n      "id": "coin",');
  });

  it('follow the items of other lists through a rename and a reorder, and the numbers of a vector', () => {
    const source =
      '{ "list": [ /* A */ { "name": "a", "x": 1 }, /* B */ { "name": "b", "x": 2 }], "v": [1, /* y */ 2] }';
    const text = withComments(
      formatDocument({
        list: [
          { name: 'c', x: 2 },
          { name: 'a', x: 5 },
        ],
        v: [2, 3],
      }),
      source,
    );
    expect(text.replace(/\s+/g, ' ')).toBe(
      '{ "format": 1, "list": [ /* B */ { "name": "c", "x": 2 }, /* A */ { "name": "a", "x": 5 } ], "v": [ 2, /* y */ 3 ] } ',
    );
  });

  it('can be added and removed as text, with nothing else changed', () => {
    const { project, run, text } = open({ '/diorama.json': '{ "name": "http://a/*b" }' });
    expect(project.files.get('/diorama.json').commented).toBeUndefined();
    run({ op: 'setText', file: '/diorama.json', text: SETTINGS });
    run({ op: 'setText', file: '/diorama.json', text: SETTINGS.replace('Starts', 'Begins') });
    expect(text('/diorama.json')).toContain('// Begins here.');
    run({ op: 'setText', file: '/diorama.json', text: SETTINGS.replace(/\/\/.*/g, '') });
    expect(text('/diorama.json')).toBe(formatDocument({ name: 'Game', mainScene: MAIN }));
  });

  it('are never lost and never change a value, wherever they stand', () => {
    const gap = fc.constantFrom('', '', '', ' ', '\n', '// #\n', '/* # */', '\r\n/* #\r\n  " */ ', ' // # */ /*\r\n');
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), fc.infiniteStream(gap), (value, gaps) => {
      const plain = formatDocument({ value });
      let count = 0;
      const filler = () => gaps.next().value.replace('#', () => `n${count++};`);
      const source =
        plain.replace(/\s*("(?:[^"\\]|\\.)*"|[^\s,:[\]{}]+|\S)/g, (_, token) => filler() + token) + filler();
      const written = withComments(plain, source);
      expect(JSON.stringify(parseJson('', written))).toBe(JSON.stringify(JSON.parse(plain)));
      const marks = (text) => textsOf(text).map((each) => /n\d+;/.exec(each)[0]);
      expect(marks(written).sort()).toEqual(marks(source).sort());
      expect(withComments(plain, written)).toBe(written);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a merge', () => {
  function merge(ours, theirs) {
    const { project } = open();
    const sides = [SCENE, ours, theirs].map((text) => parseFile(project.registry, MAIN, text));
    return formatFile(mergeFiles({ project, path: MAIN }, sides).file);
  }

  it('takes the comments that either side added, reworded or removed', () => {
    const text = merge(
      SCENE.replace('Worth ten', 'Worth five').replace('// The end.\n', '').replace('[1, 2, 0]', '[3, 2, 0]'),
      SCENE.replace('"id": "hero",', '"id": "hero", // Never rename.').replace('// More to come.', ''),
    );
    expect(textsOf(text)).toEqual([
      '// The first level.',
      '// The player.',
      '// Never rename.',
      '// On the ledge.',
      '/* Drawn\n   by Ada. */',
      '/* Temporary art. */',
      '// Worth five.',
    ]);
  });

  it('keeps both wordings, and keeps apart two new objects of one name', () => {
    const side = (word, x) =>
      SCENE.replace('The player', word).replace(
        '// More',
        `// By ${word}.\n{ "id": "gem", "rotation": ${x} }\n// More`,
      );
    const text = merge(side('Us', 1), side('Them', 2));
    expect(text).toContain('// Us.\n    // Them.\n');
    expect(text).toMatch(/By Us\.\s+\{\s+"id": "gem",/);
    expect(text).toMatch(/By Them\.\s+\{\s+"id": "gem2",/);
  });

  it.each(['ours', 'theirs'])('keeps them through a conflict that is settled for %s', (side) => {
    const conflicted = merge(SCENE.replace('[1, 2, 0]', '[3, 2, 0]'), SCENE.replace('[1, 2, 0]', '[4, 2, 0]'));
    const { run, text } = open({ [MAIN]: conflicted });
    run({ op: 'resolveConflict', file: MAIN, index: 0, side });
    expect(text()).toContain(`[${side === 'ours' ? 3 : 4}, 2, 0], // On the ledge.`);
    expect(textsOf(text())).toEqual(textsOf(SCENE));
  });

  it('keeps the comments of an object that one side deleted and the other edited', () => {
    const text = merge(SCENE.replace(/\{ "id": "coin".*\n/, ''), SCENE.replace('"rotation": 5', '"rotation": 6'));
    expect(text).toContain('// Worth ten.');
  });
});
