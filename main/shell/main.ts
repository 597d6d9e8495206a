import { spawnSync } from 'node:child_process';
import { builtPath, COMMAND_FLAG } from '../installation';
import { startShell } from './shell';

const at = process.argv.indexOf(COMMAND_FLAG);
if (at < 0) startShell(process.argv);
else {
  // It ends before Electron is ready, so it needs no display, and does not meet an editor that is open.
  const args = [builtPath('main', 'cli.js'), ...process.argv.slice(at + 1)];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  process.exit(spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1);
}
