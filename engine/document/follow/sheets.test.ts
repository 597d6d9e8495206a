import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { readAtlas, shapeOf } from '../../assets/atlas/atlas';
import { picturesOf, readTileSet } from '../../features/tilemap/tile-set';
import { createProject, MAIN } from '../../testing/projects';
import { formatFile } from '../io/project-file';

const [PICTURE, SET, ATLAS, MAP] = ['/sheet.png', '/a.tileset.json', '/a.atlas.json', '/a.tilemap.json'];
const png = ([width, height]) => encode({ width, height, channels: 1, data: new Uint8Array(width * height) });

/** A 4 by 2 sheet of 16 pixels, with a tile set and an atlas as format 1 has them. */
const FILES = {
  [SET]: { image: PICTURE },
  [ATLAS]: { sheets: [{ image: PICTURE, columns: 4, rows: 2 }] },
  [MAP]: { tileSets: [{ tileSet: SET }] },
};

async function open(files = FILES, size = [64, 32]) {
  const { project, index, readAsset } = createProject([{ id: 'map', components: [{ id: 'm', file: MAP }] }], {
    ...files,
    [PICTURE]: png(size),
  });
  await project.measurePictures(readAsset);
  const run = (...commands) => expect(project.execute(commands, { document: MAIN }).problem).toBeUndefined();
  const json = (path) => JSON.parse(formatFile(project.files.get(path)));
  return {
    project,
    run,
    json,
    readAsset,
    problems: (file) => index.problemsOfFile(file),
    paint: (row) => run({ op: 'set', object: 'map', component: 'm', field: 'layers[0].rows', value: [row] }),
    tiles: () =>
      Object.fromEntries(
        picturesOf(readTileSet(json(SET)), () => size).map(({ tile, rect }) => [tile, rect.slice(0, 2)]),
      ),
    frames: () =>
      Object.fromEntries(readAtlas(json(ATLAS)).frames.map((frame) => [frame.name, shapeOf(frame, size).rect])),
    /** The picture changes while no editor is open. */
    reopen: (newSize) => open(Object.fromEntries([SET, ATLAS, MAP].map((path) => [path, json(path)])), newSize),
    fix: ({ file, object, component, quickFix }) =>
      run(
        ...quickFix.set.map((edit) =>
          object ? { op: 'set', scene: file, object, component, ...edit } : { op: 'setData', file, ...edit },
        ),
      ),
  };
}

describe('a tile set', () => {
  const painted = async () => {
    const editor = await open();
    editor.paint('0,0: 5 6');
    return editor;
  };

  test('is left alone by opening, and pinned by the first stroke in the same undo step', async () => {
    const { project, paint, json } = await open();
    expect(project.dirtyPaths()).toEqual([]);
    paint('0,0: 5 6');
    expect(json(SET)).toMatchObject({ format: 1, pictureSize: [64, 32], numbering: [{ columns: 4, rows: 2 }] });
    project.undo(MAIN);
    expect(project.dirtyPaths()).toEqual([]);
  });

  test('keeps the number of every tile as its picture grows either way, again and again', async () => {
    let editor = await painted();
    for (const size of [
      [80, 32],
      [80, 48],
      [112, 64],
      [112, 80],
    ]) {
      const before = editor.tiles();
      editor = await editor.reopen(size);
      expect(editor.tiles()).toMatchObject(before);
      expect(Object.keys(editor.tiles())).toHaveLength((size[0] * size[1]) / 256);
      editor.paint(`0,0: 5 ${Object.keys(editor.tiles()).at(-1)}`);
      expect([editor.problems(SET), editor.problems(MAIN), editor.json(SET).format]).toEqual([[], [], 2]);
    }
  });

  test('keeps its numbers when a grown picture is renamed, or swapped for another skin', async () => {
    const editor = await (await painted()).reopen([80, 32]);
    editor.paint('0,0: 9');
    const before = editor.tiles();
    await editor.project.hold([PICTURE], editor.readAsset);
    editor.run(
      { op: 'moveFile', file: PICTURE, to: '/summer.png' },
      { op: 'duplicateFile', file: '/summer.png', to: '/winter.png' },
    );
    editor.run({ op: 'setData', file: SET, field: 'image', value: '/winter.png' });
    expect(editor.tiles()).toEqual(before);
  });

  test('whose picture is doubled offers to scale its cells', async () => {
    const editor = await (await painted()).reopen([128, 64]);
    const [problem] = editor.problems(SET);
    expect(problem.quickFix.label).toBe('Scale the cells');
    editor.fix(problem);
    expect([editor.tiles()[6], Object.keys(editor.tiles()).length, editor.problems(SET)]).toEqual([[32, 32], 8, []]);
  });

  test('whose picture shrinks is a problem, and so are the tiles that the map has lost', async () => {
    const editor = await (await painted()).reopen([64, 16]);
    const problems = [...editor.problems(SET), ...editor.problems(MAIN)];
    expect(problems.map(({ quickFix }) => quickFix.label)).toEqual(['Accept the new size', 'Erase them']);
    problems.forEach(editor.fix);
    expect([editor.problems(SET), editor.problems(MAIN), editor.json(MAP).layers]).toEqual([[], [], undefined]);
  });
});

describe("an atlas's sheet", () => {
  const animated = async () => {
    const editor = await open();
    editor.run({ op: 'setData', file: ATLAS, field: 'animations', value: [{ frames: ['sheet_5', 'sheet_6'] }] });
    return editor;
  };

  test('keeps its frames when the picture gains a column, and when that column is taken in', async () => {
    const first = await animated();
    const editor = await first.reopen([80, 32]);
    expect([editor.frames(), editor.problems(ATLAS)]).toEqual([first.frames(), []]);
    editor.run({ op: 'setData', file: ATLAS, field: 'sheets[0].columns', value: 5 });
    expect(editor.frames()).toEqual({ ...first.frames(), sheet_9: [64, 0, 16, 16], sheet_10: [64, 16, 16, 16] });
    expect(editor.json(ATLAS)).toMatchObject({ format: 2, animations: [{ frames: ['sheet_5', 'sheet_6'] }] });
  });

  test('whose picture is doubled offers to scale its cells', async () => {
    const editor = await (await animated()).reopen([128, 64]);
    editor.fix(editor.problems(ATLAS)[0]);
    expect([editor.frames().sheet_6, editor.problems(ATLAS)]).toEqual([[32, 32, 32, 32], []]);
  });
});
