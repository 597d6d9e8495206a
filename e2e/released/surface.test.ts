import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { RELEASES } from './releases';
import { brokenPromises } from './surface/compare';
import { documentSurface } from './surface/documents';
import { hostSurface } from './surface/hosts';
import { scriptSurface } from './surface/scripts';

const linesOf = (path) => readFileSync(join(import.meta.dirname, path), 'utf8').match(/.+/g) ?? [];
const released = Object.keys(RELEASES).flatMap((version) => linesOf(`${version}/surface.txt`));
const added = linesOf('surface-additions.txt');
let current = [];

beforeAll(async () => {
  current = [...documentSurface(), ...hostSurface(), ...(await scriptSurface())];
});

// This is no snapshot, so `-u` cannot make it pass.
it('keeps every name and default that was ever listed', () => {
  const advice =
    'These are gone or changed. Put them back, and add a new name or field instead: see docs/compatibility.md';
  expect(brokenPromises([...released, ...added], current), advice).toEqual([]);
});

// `-u` adds lines here, and never takes one away.
it('lists all that is new since the last release', async () => {
  // A changed default must not be listed as something new.
  expect(brokenPromises([...released, ...added], current), 'Mend the broken promises first').toEqual([]);
  const known = new Set(released);
  const additions = [...new Set([...added, ...current.filter((line) => !known.has(line))])].sort();
  await expect(additions.map((line) => `${line}\n`).join('')).toMatchFileSnapshot('surface-additions.txt');
});

describe('a promise is broken by', () => {
  const promised = ['field sprite.flipX = false', 'command set needs [object field]'];

  it('a removal', () => {
    expect(brokenPromises(promised, [])).toEqual(promised);
  });

  it('another default', () => {
    expect(brokenPromises(promised, ['field sprite.flipX = true', promised[1]])).toEqual([promised[0]]);
  });

  it('another type of argument, and not by one that takes anything', () => {
    const [number, string, any] = ['number', 'string', 'any'].map((type) => [`function a.b argument 1 is ${type}`]);
    expect([brokenPromises(number, string), brokenPromises(any, number)]).toEqual([number, any]);
    expect(brokenPromises(number, any)).toEqual([]);
  });

  it('one more required argument, and not by one fewer', () => {
    expect(brokenPromises(promised, [promised[0], 'command set needs [object field why]'])).toEqual([promised[1]]);
    expect(brokenPromises(promised, [promised[0], 'command set needs [field]'])).toEqual([]);
  });
});
