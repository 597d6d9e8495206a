import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { isComposedHere, type ResolvedObject } from '../../document/model/expansion';
import type { Authoring, BuiltGame } from '../../document/model/feature-schema';
import { bindingsIn } from '../../scripting/stdlib/input/project-actions';
import { buttonType, listType, pageType, panelType, tabsType, WIDGET_TYPES } from './types';
import { STAND_INS, unboundControlFault } from './unheard';

const has = (object: ResolvedObject | undefined, typeName: string): boolean =>
  object?.components.some(({ type }) => type?.name === typeName) ?? false;

/** A template has the name of the panel in it, so it is easily chosen in that panel's place. */
function openingFault(scene: ExpandedScene, button: ResolvedObject): string | undefined {
  const { opens } = button.components.find(({ type }) => type === buttonType)?.values ?? {};
  const opened = opens ? scene.byId(String(opens)) : undefined;
  if (!opened || has(opened, panelType.name)) return undefined;
  const panel = scene
    .childrenOf(opened.address)
    .map((address) => scene.get(address))
    .find((child) => child?.components.some(({ type, values }) => type === panelType && values.startsOpen === false));
  return (
    panel &&
    `"${opened.id.slice(1)}" is no panel, so a press leaves the one in it closed. Set Opens to "${panel.id.slice(1)}".`
  );
}

function faultOf(
  scene: ExpandedScene,
  object: ResolvedObject,
  type: { name: string; label: string },
): string | undefined {
  const children = scene.childrenOf(object.address).map((address) => scene.get(address));
  const first = WIDGET_TYPES.find(({ name }) => has(object, name));
  if (!has(object, 'guiBox')) return `A ${type.label} takes its size from a Box node. Add one to this object.`;
  if (type === pageType) {
    // The top object of a template may be a page of whatever uses it.
    const parent = scene.parentOf(object);
    return parent && !has(parent, tabsType.name) ? 'A Page works only as a child of Tabs. Move it there.' : undefined;
  }
  if (first !== type)
    return `A node is one widget, and this is a ${first?.label}. Give the ${type.label} an object of its own.`;
  if (type === buttonType) return openingFault(scene, object);
  if (type === tabsType && !children.some((child) => has(child, pageType.name)))
    return 'These Tabs have no pages. Select them, and choose Add Widget > Page.';
  return type === listType && children.length === 0
    ? 'A List repeats its first child, and this has none. Add a node under it.'
    : undefined;
}

function checkScene(scene: ExpandedScene): Problem[] {
  return [...WIDGET_TYPES, pageType].flatMap((type) =>
    [...scene.withType(type.name)].flatMap((address): Problem[] => {
      const object = scene.get(address);
      const message = object && isComposedHere(object) && faultOf(scene, object, type);
      const component = object?.components.find((each) => each.type?.name === type.name)?.id;
      return message ? [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component, message }] : [];
    }),
  );
}

/** Whether a character listens to the controls is known only of the whole game. */
function checkBuilt(scene: ExpandedScene, { features }: BuiltGame): Problem[] {
  return Object.keys(STAND_INS).flatMap((name) =>
    [...scene.withType(name)].flatMap((address): Problem[] => {
      const object = scene.get(address) as ResolvedObject;
      const control = object.components.find(({ type }) => type?.name === name);
      const message = control && unboundControlFault(name, control.values, bindingsIn(scene.project), features);
      const place = { file: scene.path, object: object.id.slice(1), component: control?.id };
      return message ? [{ severity: 'warning', ...place, message }] : [];
    }),
  );
}

export const authoring: Authoring = { checkScene, checkBuilt };
