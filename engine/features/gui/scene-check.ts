import { isJsonArray, isJsonObject } from '../../base/json';
import { GUI_SUFFIX, hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { isComposedHere } from '../../document/model/expansion';
import { fitsIn } from '../../document/schema/schema';
import { kindOfType, NODE_TYPES, settingsType, variantType } from './types';

function strayNodes(scene: ExpandedScene): Problem[] {
  const stray = Object.values(NODE_TYPES).flatMap(({ name }) => [...scene.withType(name)])[0];
  if (stray === undefined) return [];
  const message = `GUI nodes work only in a ${GUI_SUFFIX} file. Move them to one, and add that file as a component.`;
  return [{ severity: 'warning', file: scene.path, object: scene.get(stray)?.id.slice(1), message }];
}

function checkGuiFile(scene: ExpandedScene): Problem[] {
  const objects = [...scene.descendants()];
  const settings = objects
    .flatMap(({ components }) => components)
    .filter(({ type }) => type?.name === settingsType.name);
  const listed = (name: string): unknown[] =>
    settings.flatMap(({ values: { [name]: list } }) =>
      isJsonArray(list)
        ? list.map((item) => (isJsonObject(item) ? (item.name ?? variantType.fields.layout.default) : item))
        : [],
    );
  const names = { layer: listed('layers').map(String), layout: listed('layouts').map(String) };
  const problems: Problem[] = [];
  for (const object of objects.filter(isComposedHere)) {
    const node = object.components.find(({ type }) => kindOfType(type?.name));
    for (const component of object.components) {
      const { type, values, id } = component;
      const warn = (message: string, field?: string): unknown =>
        problems.push({
          severity: 'warning',
          file: scene.path,
          object: object.id.slice(1),
          component: id,
          field,
          message,
        });
      if (!type) continue;
      if (!fitsIn(type, scene.path)) warn(`A ${type.label} has no effect in a GUI file. Move it to a scene.`);
      if (kindOfType(type.name) && component !== node)
        warn('An object is one node, so this has no effect. Give it an object of its own.');
      const field = type.name === variantType.name ? 'layout' : kindOfType(type.name) && 'layer';
      const name = field && (values[field] ?? type.fields[field].default);
      if (field && typeof name === 'string' && name !== '' && !names[field].includes(name))
        warn(
          `There is no ${field} "${name}".${didYouMean(name, names[field]) || ' Add it in the GUI settings.'}`,
          field,
        );
    }
  }
  return problems;
}

export function checkGui(scene: ExpandedScene): Problem[] {
  if (hasSuffix(scene.path, [GUI_SUFFIX])) return checkGuiFile(scene);
  return hasSuffix(scene.path, [SCENE_SUFFIX]) ? strayNodes(scene) : [];
}
