import { awaitHandshake } from '../handshake';
import { loadScript } from '../load-script';

void awaitHandshake('preview').then(({ data }) =>
  loadScript(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' }))),
);
