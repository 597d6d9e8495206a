import { shared } from '../export-files';
import { awaitHandshake } from '../handshake';
import { loadScript } from '../load-script';
import type { PreviewFile } from '../protocol';

void awaitHandshake('preview').then(({ data, ports: [editor] }) => {
  // This site may fetch nothing, so the editor hands over each of the export's files.
  shared.dioramaLocate = (file): Promise<string> =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: blob }: MessageEvent<PreviewFile>): void => {
        port1.close();
        if (blob) resolve(URL.createObjectURL(blob));
        else reject(new Error(`${file} could not be read.`));
      };
      editor.postMessage(file, [port2]);
    });
  return loadScript(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' })));
});
