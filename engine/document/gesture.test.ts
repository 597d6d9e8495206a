import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject, MAIN } from '../testing/projects';
import { formatFile } from './io/project-file';

const OTHER = '/other.scene.json';
const moveTo = (x) => [{ op: 'set', object: 'a', field: 'position', value: [x, 0, 0] }];
const sceneOf = (path, ...ids) => ({
  path,
  bytes: new TextEncoder().encode(JSON.stringify({ format: 1, objects: ids.map((id) => ({ id })) })),
});

function start() {
  const { project } = createProject([{ id: 'a' }], { [OTHER]: { format: 1, objects: [] } });
  const text = () => formatFile(project.files.get(MAIN));
  return {
    project,
    text,
    gesture: project.begin({ document: MAIN, label: 'Move' }),
    objects: () => JSON.parse(text()).objects,
    steps: () => project.history.entries('undo', MAIN).map(({ label }) => label),
    save() {
      for (const pending of project.pendingSaves()) project.markSaved(pending);
    },
  };
}

describe('a gesture', () => {
  test('that is extended announces only what is new, survives a refusal, and is one step or none', () => {
    for (const ending of ['commit', 'cancel']) {
      const { project, gesture, objects, steps } = start();
      const add = (id) => gesture.extend([{ op: 'addObjects', objects: [{ id }] }]);
      const announced = [];
      add('b');
      project.changes.subscribe((change) => announced.push(...change.objects.get(MAIN)));
      expect(gesture.extend([...moveTo(5), { op: 'removeObject', object: 'none' }]).ok).toBe(false);
      add('c');
      expect({ announced, objects: objects() }).toEqual({
        announced: ['c'],
        objects: [{ id: 'a' }, { id: 'b' }, { id: 'c' }],
      });
      gesture[ending]();
      expect(steps()).toEqual(ending === 'commit' ? ['Move'] : []);
      project.undo(MAIN);
      expect(objects()).toEqual([{ id: 'a' }]);
    }
  });

  test("a host's own step is undone in its turn, and leaves nothing to save", () => {
    const { project, gesture, objects, steps, save } = start();
    const travels = [];
    gesture.update(moveTo(20));
    save();
    project.noteStep({ document: MAIN, label: 'Add guide' }, (direction) => travels.push(direction));
    expect({ steps: steps(), dirty: project.dirtyPaths() }).toEqual({ steps: ['Move', 'Add guide'], dirty: [] });
    project.undo(MAIN);
    expect({ travels, dirty: project.dirtyPaths() }).toEqual({ travels: ['undo'], dirty: [] });
    project.undo(MAIN);
    expect(objects()).toEqual([{ id: 'a' }]);
    for (let i = 0; i < 2; i++) project.redo(MAIN);
    expect(travels).toEqual(['undo', 'redo']);
  });

  test('goes on after a save, and is one step', () => {
    const { project, gesture, objects, steps, save } = start();
    gesture.update(moveTo(20));
    save();
    expect(JSON.parse(project.textOf(MAIN)).objects[0].position).toEqual([20, 0, 0]);
    expect(project.isDirty(MAIN)).toBe(false);
    gesture.update(moveTo(100));
    gesture.commit();
    expect({ objects: objects(), steps: steps(), dirty: project.dirtyPaths() }).toEqual({
      objects: [{ id: 'a', position: [100, 0, 0] }],
      steps: ['Move'],
      dirty: [MAIN],
    });
  });

  test('that is cancelled after a save leaves the file to be saved again', () => {
    const { project, gesture, objects, save } = start();
    gesture.update(moveTo(20));
    save();
    gesture.cancel();
    expect({ objects: objects(), dirty: project.dirtyPaths() }).toEqual({ objects: [{ id: 'a' }], dirty: [MAIN] });
  });

  test('goes on as one step when another file changes on disk', () => {
    const { project, gesture, objects, steps } = start();
    gesture.update(moveTo(20));
    project.reload(OTHER, sceneOf(OTHER, 'new'));
    gesture.update(moveTo(100));
    gesture.commit();
    expect({ position: objects()[0].position, steps: steps() }).toEqual({ position: [100, 0, 0], steps: ['Move'] });
  });

  test('goes on in the new contents when its own file changes on disk, and every state can be reached', () => {
    const { project, gesture, objects, steps } = start();
    gesture.update(moveTo(20));
    project.reload(MAIN, sceneOf(MAIN, 'a', 'new'));
    gesture.update(moveTo(100));
    gesture.commit();
    expect(objects()).toEqual([{ id: 'a', position: [100, 0, 0] }, { id: 'new' }]);
    expect(steps().map(() => project.undo(MAIN) && objects())).toEqual([
      [{ id: 'a' }, { id: 'new' }],
      [{ id: 'a', position: [20, 0, 0] }],
      [{ id: 'a' }],
    ]);
  });

  test('never leaves a file clean that differs from the disk, however saves and reloads fall into it', () => {
    const events = fc.constantFrom('move', 'back', 'commit', 'cancel', 'send', 'arrive', 'reload', 'undo', 'redo');
    fc.assert(
      fc.property(fc.array(events, { maxLength: 30, size: 'max' }), (script) => {
        const { project, text } = start();
        let [gesture, disk, sent] = [undefined, text(), []];
        for (const [i, event] of script.entries()) {
          if (!gesture?.isOpen()) gesture = project.begin({ document: MAIN });
          if (event === 'move' || event === 'back') gesture.update(event === 'move' ? moveTo(i + 1) : []);
          if (event === 'commit' || event === 'cancel') gesture[event]();
          if (event === 'undo' || event === 'redo') project[event](MAIN);
          if (event === 'send' && sent.length === 0) sent = project.pendingSaves();
          for (const pending of event === 'arrive' ? sent.splice(0) : []) {
            project.markSaved(pending);
            disk = pending.content;
          }
          if (event === 'reload' && sent.length === 0) {
            project.reload(MAIN, sceneOf(MAIN, 'a', `new${i}`));
            disk = text();
          }
          if (!project.dirtyPaths().includes(MAIN)) expect(text()).toBe(disk);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
