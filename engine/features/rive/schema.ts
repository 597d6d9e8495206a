import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';
import { bundledSchema } from '../extension/api';
import { extension } from './extension';

const rive = field.boolean(false, {
  doc: "Lets scenes have Rive components. A game that has one carries Rive's runtime.",
  section: 'Extensions',
});

export const schema: FeatureSchema = bundledSchema(
  extension,
  ['rive', rive],
  'Rive is turned off. Turn it on in the project settings.',
);
