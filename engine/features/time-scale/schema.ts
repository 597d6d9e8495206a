import { actionField } from '@diorama/engine/scripting/stdlib/input/action-names';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { MAX_TIME_SCALE } from './state';

const fields = {
  scale: field.number(0, {
    doc: "Multiplies the game's time. 0 stops it, and 0.5 is slow motion.",
    min: 0,
    max: MAX_TIME_SCALE,
    step: 0.05,
  }),
  seconds: field.number(0, {
    doc: 'How long it lasts each time that it appears or is enabled, in real time. 0 lasts for as long as it is enabled.',
    label: 'Lasts',
    min: 0,
    step: 0.01,
    unit: 's',
  }),
  toggleAction: actionField({
    doc: 'An input action that turns it on and off, as a pause key does. With one, it starts off.',
  }),
  shows: field.object({
    doc: 'An object, such as a pause menu, that is enabled only while this is on. It ignores the time scale.',
  }),
};

export type TimeScaleData = DataOf<typeof fields>;

export const timeScaleType = defineComponentType({
  name: 'timeScale',
  label: 'Time scale',
  doc: 'Pauses or slows the whole game: on a key, for a moment, or for as long as it is enabled.',
  icon: 'timer',
  category: 'Logic',
  fields,
});

export const ignoreTimeScaleType = defineComponentType({
  name: 'ignoreTimeScale',
  label: 'Ignore time scale',
  doc: 'Its object and all beneath it go on at full speed while the game is paused or slowed. Bodies do not.',
  icon: 'timer-off',
  category: 'Logic',
  isTracked: true,
  fields: {},
});

export const schema: FeatureSchema = {
  name: 'time-scale',
  carriedWhenNamed: ['time'],
  requires: ['input'],
  components: [timeScaleType, ignoreTimeScaleType],
};
