import { actionField } from '@diorama/engine/scripting/stdlib/input/action-names';
import type { JsonObject } from '../../base/json';
import { SCENE_SUFFIX } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { touchingGroupField } from '../physics/api';

const onlyOn = (trigger: string): { shownWhen(siblings: JsonObject): boolean } => ({
  shownWhen: ({ when }) => when === trigger,
});

const fields = {
  scene: field.asset([SCENE_SUFFIX], { doc: 'The scene to change to.' }),
  when: field.choice('touched', ['touched', 'action', 'timer', 'message'], {
    doc: 'When the scene changes: as a body enters its object\'s trigger, on an input action, some time after it is enabled, or on the message "change_scene".',
  }),
  group: touchingGroupField,
  action: actionField({ doc: 'The input action. With none, any press does.', ...onlyOn('action') }, 'Any'),
  seconds: field.number(2, { doc: 'How long it waits.', min: 0, step: 0.1, unit: 's', ...onlyOn('timer') }),
  fade: field.number(0.3, {
    doc: 'How long the old scene takes to fade out, and the new one to fade in. 0 cuts.',
    min: 0,
    step: 0.05,
    unit: 's',
  }),
  color: field.color([0, 0, 0, 1], { doc: 'What it fades through.' }),
  entrance: field.object({
    doc: 'A character that arrives from the linked scene is put at this object. Keep it clear of the trigger.',
    section: 'Coming back',
  }),
  door: field.string('', {
    doc: 'With several links between two scenes, those with the same name lead to each other.',
  }),
};

export type SceneLinkData = DataOf<typeof fields>;

export const sceneLinkType = defineComponentType({
  name: 'sceneLink',
  label: 'Scene link',
  doc: 'Changes to another scene with a fade: a door, a title screen or a splash.',
  icon: 'door-open',
  category: 'Logic',
  fields,
  addedWith: [{ type: 'collisionObject', bodyType: 'trigger' }],
});

export const schema: FeatureSchema = {
  name: 'scene-change',
  carriedWhenNamed: ['scene'],
  requires: ['input'],
  components: [sceneLinkType],
};
