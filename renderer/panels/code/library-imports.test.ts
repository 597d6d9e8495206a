import { expect, test } from 'vitest';
import { importInsertion, libraryExports, takenNames } from './library-imports';

test.each([
  ['go;', "import { go } from 'diorama';\ngo;"],
  ["import { msg } from 'diorama';", "import { msg, go } from 'diorama';"],
  ['import {} from "diorama";', 'import { go } from "diorama";'],
  ["import {\n  msg,\n} from 'diorama';", "import {\n  msg, go,\n} from 'diorama';"],
  ["import { msg // posts\n} from 'diorama';", "import { go, msg // posts\n} from 'diorama';"],
  ["import type { App } from 'diorama';", "import { go } from 'diorama';\nimport type { App } from 'diorama';"],
  ["import { a } from './a';", "import { go } from 'diorama';\nimport { a } from './a';"],
])('an import is added to %j', (code, expected) => {
  const { offset, text } = importInsertion(code, { name: 'go', kind: 'const', doc: '' });
  expect(code.slice(0, offset) + text + code.slice(offset)).toBe(expected);
});

test('a name that is a value and a type is offered once, as the value', () => {
  const typings =
    '  /** When. */\n  export const Schedule: {};\n  export type Schedule = 1;\n  export interface App {}';
  expect(libraryExports(typings)).toEqual([
    { name: 'Schedule', kind: 'const', doc: 'When.' },
    { name: 'App', kind: 'type', doc: '' },
  ]);
});

test('names that are imported or declared are taken, and those only used are not', () => {
  const taken = takenNames("import { go } from 'diorama';\nconst timer = factory;");
  expect(['go', 'timer', 'factory'].map((name) => taken.has(name))).toEqual([true, true, false]);
});
