import { hasDisplay } from '../main/launch/installed-programs.mjs';
import { tryToDownloadElectron } from './downloads.mjs';
import { installAndBuild } from './setup.mjs';

installAndBuild();
if (hasDisplay() && !process.argv.includes('--no-window')) await tryToDownloadElectron();
// npm runs scripts in the package's folder, but a path on the command line is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'open', '--example');
await import('./diorama.mjs');
