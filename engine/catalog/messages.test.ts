import { expect, test } from 'vitest';
import { SCRIPT_APIS } from './script-apis';

const SOURCES = import.meta.glob(['../features/**/*.ts', '!**/*.test.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

test('each message that a feature posts by name is declared, so that it has a type and a line in the reference', () => {
  const declared = SCRIPT_APIS.flatMap(({ messages = {} }) => Object.keys(messages));
  const posted = Object.values(SOURCES).flatMap((source) =>
    Array.from(String(source).matchAll(/\.post\([^;]*?\bname: '(\w+)'/g), ([, name]) => name),
  );
  expect(posted).toContain('jumped');
  expect(posted.filter((name) => !declared.includes(name))).toEqual([]);
});
