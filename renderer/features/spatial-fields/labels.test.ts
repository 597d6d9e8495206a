import { expect, test } from 'vitest';
import { spreadLabels } from './labels';

test('a label that would cover another is lifted, and the rest stay', () => {
  const labels = [0, 30, 100, 10].map((x) => ({ x, y: 100, width: 50 }));
  expect(spreadLabels(labels).map(({ y }) => y)).toEqual([100, 80, 100, 60]);
});
