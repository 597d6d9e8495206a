import { expect, test } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';

test("a script's address of a scene follows the scene's file name, and comes back with Undo", () => {
  const script = 'msg.post("ui:/hud#hud", "hi") print("ui: ready", "ui://x", "main:/hero")';
  const { project } = createProject([], { '/ui.scene.json': { format: 1, objects: [] }, '/a.lua': script });
  const moved = (file, to) => {
    project.execute([{ op: 'moveFile', file, to }], { document: MAIN });
    return project.textOf('/a.lua');
  };
  expect(moved('/ui.scene.json', '/overlay.scene.json')).toBe(script.replace('ui:/hud', 'overlay:/hud'));
  project.undo(MAIN);
  expect(project.textOf('/a.lua')).toBe(script);
  expect(moved(MAIN, '/level.scene.json')).toBe(script);
});
