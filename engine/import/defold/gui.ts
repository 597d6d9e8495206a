import { type JsonObject, jsonEqual, own } from '../../base/json';
import { clamp } from '../../base/math/scalar';
import { quatOfAngles } from '../../compat/defold/euler-order';
import { freeName } from '../../document/model/ids';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import { CHANGEABLE_FIELDS, SETTINGS_FIELDS } from '../../features/gui/fields';
import { MAX_NODES } from '../../features/gui/nodes';
import { NODE_TYPES, type NodeKind } from '../../features/gui/types';
import { IMPORT_LIMITS } from '../source';
import { materialFor } from './materials';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { blendModeOf, colorOf, idOf, lean, pivotOf, rotationOf } from './values';

/** The fields of a node by their numbers, which is how `overridden_fields` names them. */
const FIELD_NAMES =
  `- position rotation scale size color type blend_mode text texture font id xanchor yanchor pivot outline
  shadow adjust_mode line_break parent layer inherit_alpha slice9 outerBounds innerRadius perimeterVertices pieFillAngle
  clipping_mode clipping_visible clipping_inverted alpha outline_alpha shadow_alpha - template - text_leading text_tracking
  size_mode - - - - particlefx - enabled visible material`.split(/\s+/);

/** Each list of named files, and the field of an entry that has the path. */
const NAMED_LISTS = { textures: 'texture', fonts: 'font', materials: 'material', particlefxs: 'particlefx' };
const KINDS: Record<string, NodeKind> = {
  TYPE_BOX: 'box',
  TYPE_TEXT: 'text',
  TYPE_PIE: 'pie',
  TYPE_TEMPLATE: 'group',
  TYPE_PARTICLEFX: 'particles',
};
/** The id of the component that makes an object a node. */
const NODE = 'node';

/** A GUI file with its templates opened. */
interface Expanded {
  /** By full id, such as `button/label`, with this file's overrides applied. */
  nodes: Map<string, Message>;
  /** The nodes of its templates, before its overrides are applied. */
  inherited: Map<string, Message>;
  /** By list and name, like `fonts title`: a path in the Defold project. */
  named: Map<string, string>;
}

const overridden = (base: Message, entry: Message): Message =>
  base.with(
    entry,
    entry.numbers('overridden_fields').map((number) => FIELD_NAMES[number] ?? '-'),
  );

async function expand(unit: Unit, gui: Message, chain: string[]): Promise<Expanded> {
  if (chain.includes(gui.file)) gui.fail(`Templates contain each other: ${[...chain, gui.file].join(' > ')}.`);
  if (chain.length >= IMPORT_LIMITS.depth || unit.merged.length > MAX_NODES)
    gui.fail('Its templates nest too deeply, or come to too many nodes.');
  const result: Expanded = { nodes: new Map(), inherited: new Map(), named: new Map() };
  const { nodes, inherited, named } = result;
  for (const node of gui.blocks('nodes').filter((each) => !each.flag('template_node_child'))) {
    const id = freeName(node.text('id') || 'node', (each) => nodes.has(each));
    nodes.set(id, node);
    const template = node.text('type') === 'TYPE_TEMPLATE' ? await unit.open(node.text('template'), node) : undefined;
    const inner = template && (await expand(unit, template, [...chain, gui.file]));
    for (const [innerId, each] of inner?.nodes ?? [])
      for (const map of [nodes, inherited]) map.set(`${id}/${innerId}`, each);
    for (const [name, path] of inner?.named ?? []) named.set(name, path);
    if (nodes.size > MAX_NODES) gui.fail(`With its templates it has more than ${MAX_NODES} nodes.`);
  }
  for (const entry of gui.blocks('nodes')) {
    const base = entry.flag('template_node_child') ? inherited.get(entry.text('id')) : undefined;
    if (base) nodes.set(entry.text('id'), overridden(base, entry));
  }
  for (const [list, field] of Object.entries(NAMED_LISTS))
    for (const entry of gui.blocks(list)) named.set(`${list} ${entry.text('name')}`, entry.text(field));
  return result;
}

const kindOf = (node: Message): NodeKind => own(KINDS, node.text('type', 'TYPE_BOX')) ?? 'group';

/** Every value that the node's kind has, so that two versions of it can be compared. */
function valuesOf(unit: Unit, { named }: Expanded, node: Message): JsonObject {
  const pathOf = (list: string, name: string): string => named.get(`${list} ${name}`) ?? '';
  const tinted = (name: string, alpha: string, part: number): number[] =>
    colorOf([...node.vector(name, [part, part, part]), node.number(alpha, 1)]);
  const [textureName, ...frame] = node.text('texture').split('/');
  const texture = unit.need(pathOf('textures', textureName), node);
  const isAtlas = texture.endsWith('.json');
  const [x, y, z] = node.vector('rotation', [0, 0, 0]);
  const values: JsonObject = {
    enabled: node.flag('enabled', true),
    position: node.vector('position', [0, 0, 0]),
    rotation: x === 0 && y === 0 ? z : rotationOf(quatOfAngles([x, y, z], 'xzy')),
    scale: node.vector('scale', [1, 1, 1]),
    dissolve: node.text('type') === 'TYPE_TEMPLATE',
    image: isAtlas ? '' : texture,
    atlas: isAtlas ? texture : '',
    animation: frame.join('/'),
    particles: unit.need(pathOf('particlefxs', node.text('particlefx')), node),
    text: node.text('text'),
    font: unit.need(pathOf('fonts', node.text('font')), node),
    color: tinted('color', 'alpha', 1),
    sizeMode: node.choice('size_mode', 'SIZE_MODE_', { MANUAL: 'manual', AUTO: 'auto' }, 'MANUAL'),
    size: node.vector('size', [0, 0]),
    pivot: pivotOf(node),
    slice9: node.vector('slice9', [0, 0, 0, 0]),
    lineBreak: node.flag('line_break'),
    leading: node.number('text_leading', 1),
    tracking: node.number('text_tracking'),
    outline: tinted('outline', 'outline_alpha', 0),
    shadow: tinted('shadow', 'shadow_alpha', 0),
    fillAngle: node.number('pieFillAngle', 360),
    innerRadius: node.number('innerRadius'),
    outerBounds: node.choice('outerBounds', 'PIEBOUNDS_', { ELLIPSE: 'ellipse', RECTANGLE: 'rectangle' }, 'ELLIPSE'),
    perimeterVertices: clamp(node.number('perimeterVertices', 32), 2, 1024),
    adjustMode: node.choice('adjust_mode', 'ADJUST_MODE_', { FIT: 'fit', ZOOM: 'zoom', STRETCH: 'stretch' }, 'FIT'),
    xAnchor: node.choice('xanchor', 'XANCHOR_', { NONE: 'none', LEFT: 'left', RIGHT: 'right' }, 'NONE'),
    yAnchor: node.choice('yanchor', 'YANCHOR_', { NONE: 'none', TOP: 'top', BOTTOM: 'bottom' }, 'NONE'),
    visible: node.flag('visible', true),
    inheritAlpha: node.flag('inherit_alpha'),
    layer: node.text('layer'),
    clip: node.text('clipping_mode') === 'CLIPPING_MODE_STENCIL',
    clipInverted: node.flag('clipping_inverted'),
    clipVisible: node.flag('clipping_visible', true),
    blendMode: blendModeOf(node),
    // Even a built-in one, since a script may put another under its name.
    material: unit.need(pathOf('materials', node.text('material')), node),
  };
  const fields = { ...NODE_TYPES[kindOf(node)].storedFields, ...TRANSFORM_FIELDS };
  return lean({}, Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(fields, name))));
}

const where = (values: JsonObject, keeps: (name: string) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(values).filter(([name]) => keeps(name)));
const isTransform = (name: string): boolean => Object.hasOwn(TRANSFORM_FIELDS, name);
const isEmpty = (values: object): boolean => Object.keys(values).length === 0;

function changesOf(unit: Unit, expanded: Expanded, before: Message, after: Message): JsonObject {
  const [old, values] = [before, after].map((each) => valuesOf(unit, expanded, each));
  return where(values, (name) => !jsonEqual(old[name], values[name]));
}

/** The layout variants of a node, and of the nodes in it if it is a template. */
function variantsOf(unit: Unit, gui: Message, expanded: Expanded, id: string): JsonObject[] {
  const variants = gui.blocks('layouts').flatMap((layout) =>
    layout.blocks('nodes').flatMap((entry) => {
      const target = entry.text('id');
      const base = target === id || target.startsWith(`${id}/`) ? expanded.nodes.get(target) : undefined;
      const all = base ? changesOf(unit, expanded, base, overridden(base, entry)) : {};
      const changes = where(all, (name) => Object.hasOwn(CHANGEABLE_FIELDS, name));
      const lost = Object.keys(all).filter((name) => !Object.hasOwn(changes, name));
      if (lost.length > 0) unit.unsupported(`A layout cannot change the ${lost.join(' or ')} of "${target}".`, entry);
      return isEmpty(changes)
        ? []
        : {
            type: 'guiVariant',
            layout: layout.text('name'),
            ...(target !== id && { node: target.slice(id.length + 1) }),
            changes,
          };
    }),
  );
  return variants.map((variant, i) => ({ id: `variant${i + 1}`, ...variant }));
}

function objectOf(unit: Unit, gui: Message, expanded: Expanded, id: string): JsonObject {
  const node = expanded.nodes.get(id) as Message;
  if (!Object.hasOwn(KINDS, node.text('type', 'TYPE_BOX')))
    unit.unsupported(`The node "${id}" has a custom type, and came in as an empty group.`, node);
  const { name: type, storedFields } = NODE_TYPES[kindOf(node)];
  const values = valuesOf(unit, expanded, node);
  const overrides = [...expanded.inherited].flatMap(([inner, base]) => {
    const changes = inner.startsWith(`${id}/`)
      ? changesOf(unit, expanded, base, expanded.nodes.get(inner) as Message)
      : {};
    const address = inner.slice(id.length + 1);
    const parts = [
      [address, where(changes, isTransform)],
      [`${address}#${NODE}`, where(changes, (name) => !isTransform(name))],
    ] as const;
    return parts.filter(([, part]) => !isEmpty(part));
  });
  const [parent, ...under] = node.text('parent').split('/');
  return lean(TRANSFORM_FIELDS, {
    id: idOf(node, id),
    parent: parent || undefined,
    under: under.join('/') || undefined,
    prefab: (values.dissolve && unit.need(node.text('template'), node)) || undefined,
    ...where(values, isTransform),
    overrides: overrides.length > 0 ? Object.fromEntries(overrides) : undefined,
    components: [
      {
        id: NODE,
        type,
        ...lean(
          storedFields,
          where(values, (name) => !isTransform(name)),
        ),
      },
      ...variantsOf(unit, gui, expanded, id),
    ],
  });
}

async function settingsOf(unit: Unit, gui: Message): Promise<JsonObject> {
  const path =
    unit.project.settings.get('display.display_profiles')?.replace(/c$/, '') ||
    '/builtins/render/default.display_profiles';
  const profiles = gui.has('layouts') ? await unit.open(path) : undefined;
  const layouts = gui.blocks('layouts').flatMap((layout) => {
    const name = layout.text('name');
    const [qualifier] =
      profiles
        ?.blocks('profiles')
        .find((each) => each.text('name') === name)
        ?.blocks('qualifiers') ?? [];
    if (!qualifier) unit.unsupported(`No display profile gives a size for the layout "${name}".`, layout);
    return qualifier ? { name, size: [qualifier.number('width'), qualifier.number('height')] } : [];
  });
  const resources = Object.entries(NAMED_LISTS).flatMap(([list, field]) =>
    gui.blocks(list).map((entry) => ({ name: entry.text('name'), file: unit.need(entry.text(field), entry) })),
  );
  return lean(SETTINGS_FIELDS, {
    layers: gui.blocks('layers').map((layer) => layer.text('name')),
    layouts,
    layoutChoice: profiles && (profiles.flag('auto_layout_selection', true) ? 'closestNamed' : 'byScript'),
    resources: resources.filter(({ file }) => file !== ''),
    adjust: gui.choice(
      'adjust_reference',
      'ADJUST_REFERENCE_',
      { LEGACY: 'topNodes', PARENT: 'eachNode', DISABLED: 'none' },
      'LEGACY',
    ),
    material: materialFor(unit, gui.text('material'), gui),
  });
}

export async function convertGui(unit: Unit, out: string): Promise<void> {
  const gui = await unit.project.message(unit.path);
  const expanded = await expand(unit, gui, []);
  const script = unit.need(gui.text('script'), gui);
  const holder = {
    id: freeName('gui', (id) => expanded.nodes.has(id)),
    components: [
      { id: 'settings', type: 'guiSettings', ...(await settingsOf(unit, gui)) },
      ...(script ? [{ id: 'script', file: script }] : []),
    ],
  };
  const ids = [...expanded.nodes.keys()].filter((id) => !expanded.inherited.has(id));
  unit.document(out, { objects: [holder, ...ids.map((id) => objectOf(unit, gui, expanded, id))] });
}
