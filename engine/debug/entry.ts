// `debugger.js`, which play mode loads when it is first needed. No export has it.
import { offerDebugger } from '../player/inspection/load-debugger';
import { Session } from './session';

offerDebugger((host) => new Session(host));
