import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import { SETTINGS_PATH } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { soundValues } from '../../document/checks/validation';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, type Field, type Fields, field, wordsOf } from '../../document/schema/fields';
import { type ComponentType, defineComponentType, type ExtensionDeclaration } from '../../document/schema/schema';
import type { Extension } from './interface';

/** Every extension's type has these, and the engine applies them to whatever it draws. */
export const LOOK_FIELDS = { tint: field.color([1, 1, 1, 1], { doc: 'Multiplies its colours.' }), ...MATERIAL_FIELDS };

export type Look = DataOf<typeof LOOK_FIELDS>;

export function extensionType(
  { name, label = wordsOf(name), icon = 'puzzle', doc = '', fields, functions }: ExtensionDeclaration,
  category: string,
): ComponentType {
  return defineComponentType({
    ...{ name, label, icon, doc, category },
    hasTransform: true,
    extension: { functions },
    fields: { ...fields, ...LOOK_FIELDS },
    validateLinks: checkConstants,
  });
}

function switchedOff(scene: ExpandedScene, typeName: string, setting: string, message: string): Problem[] {
  const addresses = [...scene.withType(typeName)];
  if (addresses.length === 0 || soundValues(scene.project, SETTINGS_PATH)?.[setting]) return [];
  const object = scene.get(addresses[0]);
  const component = object?.components.find(({ type }) => type?.name === typeName)?.id;
  return [{ severity: 'error', file: scene.path, object: object?.id.slice(1), component, message }];
}

/** The schema of an extension that comes with Diorama. A project turns it on with one setting, and until then gets an error with `advice`. */
export function bundledSchema(
  extension: Pick<Extension, 'name' | 'fields'> & { functions?: object },
  setting: [name: string, Field],
  advice: string,
): FeatureSchema {
  const { name, fields, functions = {} } = extension;
  return {
    name,
    components: [
      extensionType({ ...extension, fields: fields as Fields, functions: Object.keys(functions) }, 'Extensions'),
    ],
    settings: { [setting[0]]: setting[1] },
    switch: setting[0],
    requires: ['extension'],
    checkScene: (scene) => switchedOff(scene, name, setting[0], advice),
  };
}
