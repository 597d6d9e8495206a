import { decodeText } from '../../base/text';
import type { Authoring } from '../../document/model/feature-schema';
import litFragment from './built-ins/lit.frag?raw';
import litVertex from './built-ins/lit.vert?raw';
import { BUILT_IN_FOLDER, SOLID_FILES } from './built-ins/solid-files';
import { FRAGMENT_SUFFIXES, INCLUDE_SUFFIX, VERTEX_SUFFIXES } from './format';
import { checkShaderSyntax } from './syntax';

/** For sprites, tile maps and whatever else is made of quads. */
export const LIT_MATERIAL = `${BUILT_IN_FOLDER}lit.material.json`;

/** The engine's own materials, of which a game carries only those that it names. */
export const authoring: Authoring = {
  assets: [
    {
      suffixes: [...VERTEX_SUFFIXES, ...FRAGMENT_SUFFIXES, INCLUDE_SUFFIX],
      check: (path, bytes) => checkShaderSyntax(path, decodeText(path, bytes)),
    },
  ],
  builtIns: {
    [LIT_MATERIAL]: {
      vertex: `${BUILT_IN_FOLDER}lit.vert`,
      fragment: `${BUILT_IN_FOLDER}lit.frag`,
      constants: [
        { name: 'glow', type: 'color', value: [0, 0, 0, 1] },
        { name: 'wrap_around', value: 1 },
      ],
      samplers: [{ name: 'normal_map', fallback: 'transparent' }],
    },
    [`${BUILT_IN_FOLDER}lit.vert`]: litVertex,
    [`${BUILT_IN_FOLDER}lit.frag`]: litFragment,
    ...SOLID_FILES.data,
    ...SOLID_FILES.texts,
  },
};
