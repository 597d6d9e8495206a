import { installAndBuild } from './setup.mjs';

installAndBuild();
// npm runs scripts in the package's folder, but a path on the command line is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'open', '--example');
await import('./diorama.mjs');
