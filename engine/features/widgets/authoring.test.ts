import { expect, test } from 'vitest';
import { createProject } from '../../testing/projects';

const node = (id, type, values) => ({
  id,
  components: [
    { id: 'box', type: 'guiBox' },
    { id: 'widget', type, ...values },
  ],
});

test.each([
  ['settings', [expect.stringContaining('Set Opens to "settings/panel"')]],
  ['settings/panel', []],
])('a button that opens %s', (opens, messages) => {
  const { index } = createProject([], {
    '/settings.gui.json': { format: 1, objects: [node('panel', 'guiPanel', { startsOpen: false })] },
    '/menu.gui.json': {
      format: 1,
      objects: [node('go', 'guiButton', { opens }), { id: 'settings', prefab: '/settings.gui.json' }],
    },
  });
  expect(index.problemsOfFile('/menu.gui.json').map(({ message }) => message)).toEqual(messages);
});
