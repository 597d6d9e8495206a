import type { JsonObject } from '../../base/json';
import { compose, type Pose, transformPoint } from '../../base/math/affine';
import { multiplyQuats, quatFromRotation, quatToEuler, type Rotation, type Vec3 } from '../../base/math/quaternion';
import { tidy } from '../../base/math/scalar';
import { anglesOfQuat, type EulerOrder, eulerOrderOf } from '../../compat/defold/euler-order';
import { liveData } from '../../document/schema/field-values';
import type { DataOf, Fields } from '../../document/schema/fields';
import type { BakedScene } from '../../world/bundle';
import type { Game } from '../../world/game';
import type { VARIANT_FIELDS } from './fields';
import { ALL_NODE_FIELDS, CAPTION_FIELDS, CHANGEABLE_FIELDS, SETTINGS_FIELDS, type SettingsData } from './fields';
import { type Extras, MAX_NODE_DEPTH, type NodeValues } from './nodes';
import { isExtra, kindOfType, NODE_TYPES, type NodeKind, settingsType, variantType } from './types';

/** An object of a GUI file, from a bundle or from the editor's world. Parents come before their children. */
export interface PlannedObject {
  /** Flat, with a leading slash. */
  id: string;
  parent?: string;
  pose?: Pose;
  components: readonly { type: string; data: object; enabled: boolean }[];
}

export interface PlannedNode {
  id: string;
  parent?: string;
  kind: NodeKind;
  values: NodeValues;
  extras?: Extras;
  /** By layout, the values that differ there. */
  variants: Map<string, Partial<NodeValues>>;
}

/** What a GUI file comes to. It is shared: do not write to it. */
export interface GuiPlan {
  /** That of each `euler` in it. Absent for the usual one. */
  eulerOrder?: EulerOrder;
  nodes: PlannedNode[];
  settings: SettingsData;
}

/** A node of a kind with nothing set. */
export function defaultValues(kind: NodeKind): NodeValues {
  return {
    ...liveData(ALL_NODE_FIELDS, {}),
    size: [0, 0],
    ...liveData(NODE_TYPES[kind].fields, {}),
    position: [0, 0, 0],
    euler: [0, 0, 0],
    scale: [1, 1, 1],
    enabled: true,
  };
}

const eulerOf = (rotation: Rotation): Vec3 => (typeof rotation === 'number' ? [0, 0, rotation] : rotation);

function variantOf(changes: JsonObject): Partial<NodeValues> {
  const { rotation, ...rest } = liveData(
    Object.fromEntries(Object.keys(changes).map((name) => [name, CHANGEABLE_FIELDS[name]])),
    changes,
  );
  return { ...rest, ...(rotation !== undefined && { euler: eulerOf(rotation as Rotation) }) };
}

/** By the id of an object and then by layout. What a GUI says of a template's node comes over what the template says. */
function variantsOf(objects: readonly PlannedObject[]): Map<string, PlannedNode['variants']> {
  const all = new Map<string, PlannedNode['variants']>();
  for (const { id, components } of objects.toReversed()) {
    for (const { data } of components.filter(({ type, enabled }) => type === variantType.name && enabled)) {
      const { layout, node, changes } = data as DataOf<typeof VARIANT_FIELDS>;
      const target = node === '' ? id : `${id}/${node}`;
      const known = all.get(target) ?? new Map();
      all.set(target, known.set(layout, { ...known.get(layout), ...variantOf(changes) }));
    }
  }
  return all;
}

/** What a dissolved group leaves to one of its children. */
function inherit(group: NodeValues, child: NodeValues): NodeValues {
  const rotation = quatFromRotation(group.euler);
  const [r, g, b, alpha] = child.color;
  return {
    ...child,
    position: transformPoint(compose({ ...group, rotation }), ...child.position),
    euler: quatToEuler(multiplyQuats(rotation, quatFromRotation(child.euler))).map(tidy) as Vec3,
    scale: child.scale.map((factor, axis) => factor * group.scale[axis]) as Vec3,
    color: [r, g, b, alpha * (child.inheritAlpha ? group.color[3] : 1)],
    inheritAlpha: child.inheritAlpha && group.inheritAlpha,
    layer: child.layer || group.layer,
    enabled: child.enabled && group.enabled,
  };
}

function dissolveInto(group: PlannedNode, child: PlannedNode): PlannedNode {
  const values = inherit(group.values, child.values);
  const variants = [...new Set([...group.variants.keys(), ...child.variants.keys()])].map((layout) => {
    const [outer, inner] = [group, child].map((each) => ({ ...each.values, ...each.variants.get(layout) }));
    const changed = Object.entries(inherit(outer, inner)).filter(
      ([name, value]) => String(value) !== String(Reflect.get(values, name)),
    );
    return [layout, Object.fromEntries(changed)] as const;
  });
  return { ...child, parent: group.parent, values, variants: new Map(variants) };
}

/** The file's own settings, with the layers, layouts and names that its templates add. */
function settingsOf(objects: readonly PlannedObject[]): SettingsData {
  const found = objects
    .toSorted((a, b) => a.id.split('/').length - b.id.split('/').length)
    .flatMap(({ id, components }) =>
      components
        .filter(({ type }) => type === settingsType.name)
        .map(({ data }) => ({ id, data: data as SettingsData })),
    );
  const own = found[0]?.id.lastIndexOf('/') === 0 ? found[0].data : liveData(SETTINGS_FIELDS, {});
  return {
    ...own,
    layers: [...new Set(found.flatMap(({ data }) => data.layers))],
    resources: found.flatMap(({ data }) => data.resources),
  };
}

function extrasOf(components: PlannedObject['components']): Extras | undefined {
  const extras = components.filter(({ type, enabled }) => enabled && isExtra(type));
  return extras.length > 0 ? Object.fromEntries(extras.map(({ type, data }) => [type, data])) : undefined;
}

/** What a widget says becomes its node's text, where scripts read and set it as they do any other. */
const captionOf = (extras: Extras = {}): Partial<NodeValues> =>
  Object.fromEntries(
    Object.values(extras).flatMap((data) =>
      Object.entries(data).filter(([name]) => Object.hasOwn(CAPTION_FIELDS, name)),
    ),
  );

export function planGui(objects: readonly PlannedObject[]): GuiPlan {
  const parents = new Set(objects.map(({ parent }) => parent));
  const planned = new Map<string | undefined, PlannedNode>();
  const variants = variantsOf(objects);
  const depths = new Map<string | undefined, number>();
  for (const { id, parent, pose, components } of objects) {
    const own = components.find(({ type }) => kindOfType(type));
    // An object that only holds settings or scripts is no node.
    const extras = extrasOf(components);
    if (!own && !extras && components.length > 0 && !parents.has(id)) continue;
    depths.set(id, (depths.get(parent) ?? 0) + 1);
    if ((depths.get(id) as number) > MAX_NODE_DEPTH)
      throw new Error(`GUI nodes nest at most ${MAX_NODE_DEPTH} deep, and ${id} is deeper.`);
    const kind = kindOfType(own?.type) ?? 'group';
    const placed = pose && {
      position: pose.position,
      euler: quatToEuler(pose.rotation).map(tidy) as Vec3,
      scale: pose.scale,
    };
    const node: PlannedNode = {
      id: id.slice(1),
      parent: parent?.slice(1),
      kind,
      values: { ...defaultValues(kind), ...captionOf(extras), ...own?.data, ...placed, enabled: own?.enabled ?? true },
      ...(extras && { extras }),
      variants: variants.get(id) ?? new Map(),
    };
    const above = planned.get(parent);
    planned.set(id, above?.values.dissolve ? dissolveInto(above, node) : node);
  }
  return { nodes: [...planned.values()].filter(({ values }) => !values.dissolve), settings: settingsOf(objects) };
}

/** Nodes are no entities, so a field that names an object keeps its id, as `GuiNode.source` has it. */
function dataOf(fields: Fields, values: JsonObject): object {
  const named = Object.keys(fields).filter((name) => fields[name].kind === 'object');
  const ids = named.map((name) => [name, String(values[name] ?? '').replace(/^\//, '')]);
  return { ...liveData(fields, values), ...Object.fromEntries(ids) };
}

/** Scripts change one angle at a time, so a node keeps its angles in the order that they expect. */
function withEulerOrder(plan: GuiPlan, eulerOrder: EulerOrder): GuiPlan {
  if (eulerOrder === 'xyz') return plan;
  const reordered = <Values extends Partial<NodeValues>>(values: Values): Values =>
    values.euler?.[0] || values.euler?.[1]
      ? { ...values, euler: anglesOfQuat(quatFromRotation(values.euler), eulerOrder).map(tidy) }
      : values;
  const nodes = plan.nodes.map((node) => ({
    ...node,
    values: reordered(node.values),
    variants: new Map(Array.from(node.variants, ([layout, values]) => [layout, reordered(values)])),
  }));
  return { ...plan, nodes, eulerOrder };
}

const plans = new WeakMap<BakedScene, GuiPlan>();

export function planOfScene(game: Game, scene: BakedScene): GuiPlan {
  const plan =
    plans.get(scene) ??
    withEulerOrder(
      planGui(
        scene.objects.map((object) => ({
          ...object,
          components: object.components.map(({ type, values, disabled }) => ({
            type,
            data: dataOf(game.findComponentType(type)?.fields ?? {}, values),
            enabled: !disabled,
          })),
        })),
      ),
      eulerOrderOf(game),
    );
  plans.set(scene, plan);
  return plan;
}

/** Empty in the plain layout's favour. Screens are compared by their shape, and then by their area. */
export function closestLayout(
  { layouts, layoutChoice }: SettingsData,
  designSize: readonly number[],
  [width, height]: readonly number[],
): string {
  const candidates = layoutChoice === 'closestNamed' ? layouts : [...layouts, { name: '', size: designSize }];
  const apart = (a: number, b: number): number => Math.max(a / b, b / a);
  const distanceOf = ([w, h]: readonly number[]): number =>
    (w > h === width > height ? 0 : 1000) + apart(w / h, width / height) + 0.01 * apart(w * h, width * height);
  return candidates.toSorted((a, b) => distanceOf(a.size) - distanceOf(b.size))[0]?.name ?? '';
}
