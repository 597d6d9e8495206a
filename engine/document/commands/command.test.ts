import { expect, it } from 'vitest';
import { COMMAND_SCHEMAS, isSoundSet } from './command';

it('the quick check of a set command agrees with its schema', () => {
  const sound = { op: 'set', object: 'a', field: 'position', value: 1 };
  const oddities = [
    undefined,
    null,
    1,
    Number.NaN,
    '',
    '.',
    'set',
    true,
    [1, 2],
    [undefined],
    { a: {} },
    new Map(),
    () => 1,
  ];
  const commands = [...Object.keys(COMMAND_SCHEMAS.set.shape), 'other'].flatMap((name) =>
    oddities.map((value) => ({ ...sound, [name]: value })),
  );
  expect(commands.filter((each) => isSoundSet(each) !== COMMAND_SCHEMAS.set.safeParse(each).success)).toEqual([]);
  expect(commands.filter(isSoundSet).length).toBeGreaterThan(15);
});
