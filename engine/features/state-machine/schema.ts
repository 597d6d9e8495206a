import type { FeatureSchema } from '../../document/model/feature-schema';
import { defineComponentType } from '../../document/schema/schema';
import { machineFields, PARAMETER_NAMES, STATE_NAMES } from './fields';
import { validate } from './validate';

export const stateMachineType = defineComponentType({
  name: 'stateMachine',
  label: 'State Machine',
  doc: 'Chooses the animation of a sprite or an animator, by states and transitions.',
  icon: 'workflow',
  category: 'Visuals',
  fields: machineFields,
  reloadsFromScenes: true,
  names: [STATE_NAMES, PARAMETER_NAMES],
  validate,
});

/** Parameters read properties and actions through the script library, even in a game with no scripts. */
export const schema: FeatureSchema = {
  name: 'state-machine',
  label: 'State machines',
  components: [stateMachineType],
  requires: ['stdlib'],
};
