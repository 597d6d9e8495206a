import { field } from '@diorama/engine/document/schema/fields';
import { expect, test, vi } from 'vitest';
import { Binding } from './binding';

vi.mock('./choose-override', () => ({}));

const chance = field.number(0.5, { doc: '' });

function bind(path, more = {}) {
  const sent = [];
  const sink = { begin: () => ({ update: (commands) => sent.push(...commands), commit() {} }) };
  const subject = {
    values: { drops: [{ chance: 0.1 }, { chance: 0.3 }, { chance: 0.9 }] },
    baseline: { drops: [{ chance: 0.1 }, { chance: 0.2 }] },
    problems: [],
    command: (_path, value) => value,
    ...more,
  };
  const binding = new Binding(undefined, sink, [subject], chance, path);
  binding.reset();
  return { isChanged: binding.isChanged, isChangedItem: binding.isChangedItem, resetTo: sent[0] };
}

test("in a running game, a part of a list's item is marked and reset by the scene's item", () => {
  expect([0, 1, 2].map((i) => bind(`drops[${i}].chance`, { hasBaselineItems: true }))).toMatchObject([
    { isChanged: false },
    { isChanged: true, resetTo: 0.2 },
    { isChanged: true, resetTo: 0.5 },
  ]);
});

test("an item is marked when it differs from the baseline's in that place", () => {
  expect([0, 1, 2].map((i) => bind(`drops[${i}]`).isChangedItem)).toEqual([false, true, true]);
});

test("adding to a list, or removing from it, writes none of the other items' defaults", () => {
  const drops = field.list(field.record({ chance, name: field.string('', { doc: '' }) }, { doc: '' }), { doc: '' });
  const sent = [];
  const editor = { edit: (_label, commands) => sent.push(...commands.map(({ value }) => value)) };
  const values = {
    drops: [
      { chance: 0.5, name: 'gem' },
      { chance: 1, name: '' },
    ],
  };
  const binding = new Binding(
    editor,
    '/a.scene.json',
    [{ values, problems: [], command: (_, value) => ({ value }) }],
    drops,
    'drops',
  );
  binding.set((items) => [...items, {}]);
  binding.removeItem(0, 'Remove');
  expect(sent).toEqual([[{ name: 'gem' }, { chance: 1 }, {}], [{ chance: 1 }]]);
});
