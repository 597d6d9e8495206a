import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';
import { bundledSchema } from '../extension/api';
import { extension } from './extension';

export const SPINE_NOTICE =
  "Spine's runtime is not part of Diorama, and using it needs your own Spine licence from Esoteric Software. Copy dist/iife/spine-core.min.js from the npm package @esotericsoftware/spine-core@4.3 into the project";

const runtime = field.asset(['.js'], {
  doc: `${SPINE_NOTICE}, and choose it here to turn Spine on.`,
  label: 'Spine runtime',
  widget: 'spineRuntime',
});

export const schema: FeatureSchema = {
  ...bundledSchema(
    extension,
    ['spineRuntime', runtime],
    `Spine is turned off. ${SPINE_NOTICE}, and choose it as spineRuntime in the project settings.`,
  ),
  spawningCalls: ['get_go'],
};
