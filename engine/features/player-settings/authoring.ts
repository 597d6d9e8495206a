import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { isComposedHere, type ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { settingsOf } from '../../document/model/settings';
import { wordsOf } from '../../document/schema/fields';
import { SETTING_WIDGETS, type SettingName, settingType } from './schema';

function faultOf({ project }: ExpandedScene, { components }: ResolvedObject, setting: SettingName): string | undefined {
  const widget = project.registry.componentType(SETTING_WIDGETS[setting]);
  if (widget && !components.some(({ type }) => type?.name === widget.name))
    return `${wordsOf(setting)} needs a ${widget.label} on the same node. Add one, or choose another setting.`;
  return setting === 'controls' && !Reflect.get(settingsOf(project), 'inputBindings')
    ? 'There are no controls to list. Make an Input bindings file, and choose it in the project settings.'
    : undefined;
}

function checkScene(scene: ExpandedScene): Problem[] {
  return [...scene.withType(settingType.name)].flatMap((address): Problem[] => {
    const object = scene.get(address) as ResolvedObject;
    const component = object.components.find(({ type }) => type?.name === settingType.name);
    const message =
      isComposedHere(object) && faultOf(scene, object, (component?.values.setting ?? 'volume') as SettingName);
    return message
      ? [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component: component?.id, message }]
      : [];
  });
}

export const authoring: Authoring = { checkScene };
