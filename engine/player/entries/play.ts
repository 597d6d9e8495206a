import { PlaySession } from '../editor-link';
import { awaitHandshake } from '../handshake';

void awaitHandshake('connect').then(({ ports }) => new PlaySession(ports[0]));
