import { expect, it } from 'vitest';
import { freeNamer } from './ids';
import { KeyList } from './key-list';

/** Whole numbers below `limit`, the same in every run. */
function dice(seed: number) {
  let state = seed;
  return (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

it('finds every key where it is, through random insertions and removals', () => {
  const [roll, list, plain] = [dice(1), new KeyList(), []];
  const wrong = [];
  for (let i = 0; i < 6000; i++) {
    const at = roll(plain.length + 1);
    if (i < 1000 || at === plain.length || roll(2) === 0) {
      list.insert(at, `k${i}`);
      plain.splice(at, 0, `k${i}`);
    } else {
      list.removeAt(at);
      plain.splice(at, 1);
    }
    const key = `k${roll(i + 1)}`;
    if (list.indexOf(key) !== plain.indexOf(key)) wrong.push({ i, key });
  }
  expect({ wrong, keys: list.keys }).toEqual({ wrong: [], keys: plain });
});

it('gives many copies the next free numbers, asking about each name only a few times', () => {
  const roll = dice(2);
  const taken = new Set(Array.from({ length: 600 }, () => `o${roll(700)}`));
  let questions = 0;
  const freeName = freeNamer((name) => ++questions > 0 && taken.has(name));
  const originals = [...taken];
  for (const wanted of originals) {
    let number = Number(wanted.slice(1));
    while (taken.has(`o${number}`)) number++;
    expect(freeName(wanted)).toBe(`o${number}`);
    taken.add(`o${number}`);
  }
  expect(questions).toBeLessThan(6 * originals.length);
});
