import { type ScriptApi, type ScriptFunction, scriptFunction } from '../../api/api';
import { bytesOfText, textOfBytes } from '../../api/binary-text';
import { ZLIB, type Zlib } from './service';

const coder = (name: keyof Zlib, doc: string): ScriptFunction =>
  scriptFunction(doc, { bytes: 'string' }, 'string', ({ game }, { bytes }) =>
    textOfBytes(game.services.get(ZLIB)[name](bytesOfText(bytes))),
  );

export const scriptApi: ScriptApi = {
  feature: 'zlib',
  modules: [
    {
      name: 'zlib',
      doc: 'Compression.',
      functions: {
        deflate: coder('deflate', 'Packs a string of bytes.'),
        inflate: coder('inflate', 'Unpacks what deflate has packed.'),
      },
    },
  ],
};
