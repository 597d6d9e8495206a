import type { JsonObject } from '../../../base/json';
import lighting from './lighting.glsl?raw';
import modelFragment from './model.frag?raw';
import modelVertex from './model.vert?raw';
import normalMap from './normal_map.glsl?raw';
import shadows from './shadows.glsl?raw';

export const BUILT_IN_FOLDER = '/builtins/materials/';
/** What draws a mesh or a model that names no material. */
export const MODEL_MATERIAL = `${BUILT_IN_FOLDER}model.material.json`;

const modelMaterial = (shading: number): JsonObject => ({
  vertex: `${BUILT_IN_FOLDER}model.vert`,
  fragment: `${BUILT_IN_FOLDER}model.frag`,
  tags: ['model'],
  vertexSpace: 'local',
  constants: [{ name: 'shading', value: shading }],
  engineConstants: [
    { name: 'world_view', value: 'worldView' },
    { name: 'normal_matrix', value: 'normal' },
  ],
  samplers: [{ name: 'normal_map', fallback: 'transparent', wrap: 'repeat' }],
});

export const SOLID_FILES = {
  data: { [MODEL_MATERIAL]: modelMaterial(1), [`${BUILT_IN_FOLDER}model_unlit.material.json`]: modelMaterial(0) },
  texts: {
    [`${BUILT_IN_FOLDER}lighting.glsl`]: lighting,
    [`${BUILT_IN_FOLDER}normal_map.glsl`]: normalMap,
    [`${BUILT_IN_FOLDER}shadows.glsl`]: shadows,
    [`${BUILT_IN_FOLDER}model.vert`]: modelVertex,
    [`${BUILT_IN_FOLDER}model.frag`]: modelFragment,
  },
};
