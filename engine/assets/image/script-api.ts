import { constants, type ScriptApi, type ScriptFunction, scriptFunction } from '../../scripting/api/api';
import { bytesOfText } from '../../scripting/api/binary-text';
import { bufferOfBytes } from '../../scripting/api/buffers';
import type { Picture } from './decode';
import { PICTURE_DECODER } from './service';

/** By bytes a pixel, less one. */
const TYPES = ['l', 'la', 'rgb', 'rgba'];

function loader(doc: string, contentsOf: (picture: Picture) => unknown): ScriptFunction {
  return scriptFunction(doc, { bytes: 'string', options: 'any?' }, 'table?', ({ game }, { bytes, options }) => {
    const { premultiply_alpha = options === true, flip_vertically = false } = Object(options);
    const picture = game.services.get(PICTURE_DECODER)(bytesOfText(bytes), premultiply_alpha, flip_vertically);
    return (
      picture && {
        width: picture.width,
        height: picture.height,
        type: TYPES[picture.channels - 1],
        buffer: contentsOf(picture),
      }
    );
  });
}

export const scriptApi: ScriptApi = {
  feature: 'image',
  modules: [
    {
      name: 'image',
      doc: 'Decodes PNG and JPEG files, to the same bytes everywhere.',
      functions: {
        load: loader(
          'Gives { width, height, type, buffer }, with the pixels as bytes from the top left, or nil for a damaged file. The options are premultiply_alpha and flip_vertically.',
          ({ pixels }) => pixels,
        ),
        load_buffer: loader('Like load, with the pixels in the stream "data" of a buffer.', ({ pixels, channels }) =>
          bufferOfBytes('data', channels, pixels),
        ),
      },
      constants: constants('What each pixel has.', {
        TYPE_LUMINANCE: 'l',
        TYPE_LUMINANCE_ALPHA: 'la',
        TYPE_RGB: 'rgb',
        TYPE_RGBA: 'rgba',
      }),
    },
  ],
};
