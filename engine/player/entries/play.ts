import { EditorLink } from '../editor-link';
import { awaitHandshake } from '../handshake';

void awaitHandshake('connect').then(({ ports }) => new EditorLink(ports[0]));
