import { codeOf } from '../refusal';
import { runProgram } from './program';

// A reader such as `head` may stop listening before the output ends.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

void runProgram(process.argv.slice(2));
