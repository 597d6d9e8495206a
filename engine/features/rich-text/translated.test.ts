import { expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { createProject, MAIN } from '../../testing/projects';
import { checkAgainstGame } from './checks';

test("a translation's tags are checked as a scene's are", async () => {
  const label = { id: 'label', type: 'label', markup: true, textKey: 'hint' };
  const { index, readAsset } = createProject([{ id: 'sign', components: [label] }], {
    '/a.strings.csv': 'key,en,de,fr\nhint,[action=key_space],[action=key_spaec],[colour=red]Non\n',
  });
  const { bundle } = await buildBundle(index, { readAsset });
  expect(checkAgainstGame(index.scene(MAIN), bundle).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^In the de text of "hint".*Did you mean "key_space"/),
    expect.stringMatching(/^In the fr text of "hint": \[colour=red\]/),
  ]);
});
