import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeAsset } from '@diorama/engine/bundle/describe';
import { expect, test, vi } from 'vitest';
import { noisyWav } from '../../e2e/support/synthetic-assets';
import { loadRegistry } from '../registry';
import { writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { ProjectFolder } from './project-folder';

const SONG = noisyWav('song', 100);

test('a long WAV is described from its start as it would be from all of it, and a missing file says so', async () => {
  const { assets } = await ProjectFolder.open(scratchDir({ '/song.wav': SONG }), scratchDir());
  expect(await assets.describeAssets(['/song.wav', '/gone.png'])).toEqual([
    await describeAsset(await loadRegistry(), '/song.wav', SONG),
    { failure: '/gone.png does not exist.' },
  ]);
});

test('a later run reads only the files that have changed, and does without a cache that is damaged', async () => {
  const [dir, config] = [scratchDir({ '/song.wav': SONG, '/a.bin': 'one' }), scratchDir()];
  const run = async () => {
    const { assets } = await ProjectFolder.open(dir, config);
    const describe = vi.spyOn(assets, 'describe');
    const [, { entry }] = await assets.describeAssets(['/song.wav', '/a.bin']);
    return { read: describe.mock.calls.flat(), hash: entry.hash };
  };
  await run();
  writeFiles(dir, { '/a.bin': 'other' });
  const hash = createHash('sha256').update('other').digest('hex').slice(0, 20);
  expect(await run()).toEqual({ read: ['/a.bin'], hash });
  for (const name of readdirSync(join(config, 'asset-cache'))) writeFileSync(join(config, 'asset-cache', name), '[');
  expect(await run()).toEqual({ read: ['/song.wav', '/a.bin'], hash });
});
