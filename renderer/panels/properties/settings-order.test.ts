import { createProject } from '@diorama/engine/testing/projects';
import { expect, test } from 'vitest';
import { inSettingsOrder } from './settings-order';

test('every setting is shown, each heading once, with input near the top and export last', () => {
  const { settingsFields } = createProject([]).project.registry;
  const shown = inSettingsOrder(settingsFields);
  const headings = Object.values(shown).flatMap(({ section }) => section ?? []);
  expect(Object.keys(shown).sort()).toEqual(Object.keys(settingsFields).sort());
  expect(headings).toEqual([...new Set(headings)]);
  expect([headings[1], headings.at(-1)]).toEqual(['Input', 'Export']);
});
