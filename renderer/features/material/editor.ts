import {
  FRAGMENT_SUFFIXES,
  INCLUDE_SUFFIX,
  MATERIAL_SUFFIX,
  VERTEX_SUFFIXES,
} from '@diorama/engine/assets/material/format';
import type { FeatureEditor } from '../feature-editor';
import { overrideRows, valueRows } from './constant-rows';
import { MaterialSection, ShaderPreview } from './MaterialSections';
import { samplerRows } from './sampler-rows';
import { watchShaders } from './shader-watch';

export const featureEditor: FeatureEditor = {
  rows: { constants: overrideRows, constantValue: valueRows, samplers: samplerRows },
  fileSections: { [MATERIAL_SUFFIX]: MaterialSection },
  filePreviews: Object.fromEntries(
    [...FRAGMENT_SUFFIXES, ...VERTEX_SUFFIXES, INCLUDE_SUFFIX].map((suffix) => [suffix, ShaderPreview]),
  ),
  watch: watchShaders,
};
