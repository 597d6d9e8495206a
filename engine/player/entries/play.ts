import { awaitHandshake } from '../handshake';
import { PlaySession } from '../play-session';

void awaitHandshake('connect').then(({ ports }) => new PlaySession(ports[0]));
