import { companionsOf, openContainer } from '../../assets/gltf/container';
import { loadModel } from '../../assets/gltf/read';
import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import type { JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { PLAYBACK_NAMES } from '../../scripting/api/playback';

export const MODEL_SUFFIXES = ['.glb', '.gltf'];

const isAnimated = ({ animation }: JsonObject): boolean => animation !== '';
const image = field.asset(IMAGE_SUFFIXES, { doc: 'A picture in place of the one in the file.' });

const surfaceFields = {
  name: field.string('', { doc: 'The name of a material in the file.', widget: 'modelSurface' }),
  image,
  ...MATERIAL_FIELDS,
};

const fields = {
  mesh: field.asset(MODEL_SUFFIXES, { doc: 'A glTF file: its meshes, materials, skeleton and animations.' }),
  animation: field.string('', { doc: 'What it plays from the start.', widget: 'modelAnimation', scriptType: 'hash' }),
  playback: field.numberedChoice('loopForward', PLAYBACK_NAMES, {
    doc: 'How that animation runs.',
    shownWhen: isAnimated,
  }),
  playbackRate: field.number(1, {
    doc: 'Multiplies the speed of the animation.',
    min: 0,
    step: 0.05,
    shownWhen: isAnimated,
  }),
  offset: field.number(0, {
    doc: 'How far through the animation it starts.',
    min: 0,
    max: 1,
    step: 0.01,
    shownWhen: isAnimated,
  }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies its colours.' }),
  image,
  ...MATERIAL_FIELDS,
  surfaces: field.list(field.record(surfaceFields, { doc: "One of the file's materials, and what replaces it." }), {
    doc: 'Replaces the picture or the shaders of single materials in the file.',
    itemLabel: 'Surface',
  }),
  animationFiles: field.list(field.asset(MODEL_SUFFIXES, { doc: 'Its animations move the bones of the same names.' }), {
    doc: 'More animations for the same skeleton.',
    itemLabel: 'File',
  }),
};

export type ModelData = DataOf<typeof fields>;

export const modelType = defineComponentType({
  name: 'model',
  label: 'Model',
  doc: 'Shows a 3D model from a glTF file, and plays its animations.',
  icon: 'boxes',
  category: 'Visuals',
  hasTransform: true,
  fields,
  validateLinks: checkConstants,
});

export const schema: FeatureSchema = {
  name: 'model',
  components: [modelType],
  // It creates an object for the bone, so a script that calls it needs spare object capacity.
  spawningCalls: ['get_go'],
  requires: ['material'],
  assets: [
    {
      suffixes: MODEL_SUFFIXES,
      companions(path, bytes) {
        const container = openContainer(path, bytes);
        return [...companionsOf(container, 'buffers'), ...companionsOf(container, 'images')];
      },
      check: loadModel,
    },
  ],
};
