import { startShell } from './shell';

startShell(process.argv);
