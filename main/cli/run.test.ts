import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { scratchDir } from '../testing/scratch';
import { sandboxOptions } from './run';

it('confines a run: no environment, no files and no other programs', () => {
  vi.stubEnv('DIORAMA_SECRET', 'kept');
  const dir = scratchDir({ 'secret.txt': 'kept' });
  const script = `
    const [fs, dir] = [require('node:fs'), process.argv[1]];
    const attempts = [
      () => process.env.DIORAMA_SECRET ?? 'absent',
      () => fs.readFileSync(dir + '/secret.txt', 'utf8'),
      () => fs.writeFileSync(dir + '/new.txt', ''),
      () => require('node:child_process').spawnSync(process.execPath, ['--version']),
    ];
    console.log(attempts.map((attempt) => { try { return attempt(); } catch ({ code }) { return code; } }).join());`;
  const { env, execArgv } = sandboxOptions({ timeout: 60, memory: 128 });
  const { stdout } = spawnSync(process.execPath, [...execArgv, '-e', script, dir], { env, encoding: 'utf8' });
  expect(stdout.trim().split(',')).toEqual(['absent', ...Array(3).fill('ERR_ACCESS_DENIED')]);
  expect(readdirSync(dir)).toEqual(['secret.txt']);
});
