import type { JsonObject } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { actionField } from '../../scripting/stdlib/input/action-names';
import { captionFieldsCalled, IN_GUI } from '../gui/api';

/** Each with the type of widget that shows it. */
export const SETTING_WIDGETS = {
  volume: 'guiSlider',
  language: 'guiDropDown',
  fullScreen: 'guiToggle',
  controls: 'guiList',
  resetControls: 'guiButton',
} as const;

export type SettingName = keyof typeof SETTING_WIDGETS;

const onlyFor = (name: SettingName): { shownWhen(values: JsonObject): boolean } => ({
  shownWhen: ({ setting }) => setting === name,
});

const fields = {
  setting: field.choice('volume', Object.keys(SETTING_WIDGETS) as SettingName[], {
    doc: 'Volume goes on a slider, language on a drop-down, full screen on a toggle, controls on a list, and their reset on a button.',
  }),
  group: field.string('master', { doc: 'The sound group. That of "master" applies to all.', ...onlyFor('volume') }),
  actions: field.list(actionField({ doc: 'An input action.' }), {
    doc: 'The actions that the player may rebind, in order. None listed means all.',
    itemLabel: 'Action',
    ...onlyFor('controls'),
  }),
  prompt: field.record(captionFieldsCalled('Prompt', 'Press a key…'), {
    doc: "Shown in place of a row's input while it waits for a new one.",
    ...onlyFor('controls'),
  }),
};

export type SettingData = DataOf<typeof fields>;

export const settingType = defineComponentType({
  name: 'guiPlayerSetting',
  label: 'Player setting',
  doc: 'Makes a widget set the volume, the language, full screen or the controls, and keeps the choice for later plays.',
  icon: 'settings-2',
  ...IN_GUI,
  category: 'Widgets',
  fields,
});

export const schema: FeatureSchema = {
  name: 'player-settings',
  components: [settingType],
  requires: ['widgets', 'rebinding'],
};
