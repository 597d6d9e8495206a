import { createProject } from '@diorama/engine/testing/projects';
import { expect, test } from 'vitest';
import { fittedToProject } from './new-values';

test("new controls take the project's actions of their own names, and without such keep the usual keys", () => {
  const bindings = ['left', 'right', 'jump', 'speed'].map((action) => ({ trigger: 'KeyA', action }));
  const files = {
    '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
    '/a.bindings.json': { format: 1, bindings },
  };
  const controls = { type: 'platformerControls', jump: 'left' };
  expect(fittedToProject(createProject([], files), controls)).toEqual({ ...controls, left: 'left', right: 'right' });
  expect(fittedToProject(createProject([]), controls)).toEqual(controls);
});
