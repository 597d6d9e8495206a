import type { Json, JsonObject } from '../../base/json';
import { own } from '../../base/json';
import { RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import { clamp } from '../../base/math/scalar';
import { FEATURES } from '../../catalog/catalog';
import { PIVOTS } from '../../features/gui/fields';
import { collisionObjectsOf } from './collision';
import { attributesOf, flatMaterialOf, meshOf, modelOf } from './materials';
import { isFromOlderEditor } from './older-cameras';
import { designSizeOf } from './settings';
import { riveModelOf, spineModelOf } from './skeletons';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { blendModeOf, colorOf, idOf, lean, pivotOf, transformOf } from './values';

/** A component's `type` and its values, before defaults are left out. */
export type Values = { type: string; [name: string]: Json | undefined };
type Converter = (unit: Unit, data: Message) => Values | Values[] | Promise<Values | Values[]>;

const TYPES = new Map(FEATURES.flatMap(({ components }) => components).map((type) => [type.name, type]));

async function sprite(unit: Unit, data: Message): Promise<Values> {
  const [first, ...others] = data.blocks('textures');
  return {
    type: 'sprite',
    atlas: unit.need(first?.text('texture') ?? data.text('tile_set'), data),
    animation: data.text('default_animation'),
    offset: clamp(data.number('offset'), 0, 1),
    playbackRate: Math.max(0, data.number('playback_rate', 1)),
    size: data.text('size_mode') === 'SIZE_MODE_MANUAL' ? data.vector('size', [0, 0]) : undefined,
    slice9: data.text('size_mode') === 'SIZE_MODE_MANUAL' ? data.vector('slice9', [0, 0, 0, 0]) : undefined,
    blendMode: blendModeOf(data),
    material: await flatMaterialOf(unit, data),
    constants: attributesOf(data),
    textures: others.map((each) => ({ sampler: each.text('sampler'), image: unit.need(each.text('texture'), each) })),
  };
}

async function label(unit: Unit, data: Message): Promise<Values> {
  const pivot = PIVOTS[pivotOf(data)];
  return {
    type: 'label',
    text: data.text('text'),
    font: unit.need(data.text('font'), data),
    color: colorOf(data.vector('color', [1, 1, 1, 1])),
    size: data.vector('size', [0, 0]).map(Math.abs),
    lineBreak: data.flag('line_break'),
    align: ['left', 'center', 'right'][pivot[0] * 2],
    verticalAlign: ['bottom', 'middle', 'top'][pivot[1] * 2],
    leading: data.number('leading', 1),
    tracking: data.number('tracking'),
    pivot: [...pivot],
    outline: colorOf(data.vector('outline', [0, 0, 0, 1])),
    shadow: colorOf(data.vector('shadow', [0, 0, 0, 1])),
    blendMode: blendModeOf(data),
    material: await flatMaterialOf(unit, data),
    // Old files have the scale here, and not on the component.
    scale: data.has('scale') ? data.vector('scale', [1, 1, 1]) : undefined,
  };
}

function camera(unit: Unit, data: Message): Values {
  const [near, far] = [data.number('near_z', 0.1), data.number('far_z', 1000)];
  const aspectRatio = Math.max(0, data.number('aspect_ratio', 1));
  const orthoSize = designSizeOf(unit.project)[1] / 2 / (Math.abs(data.number('orthographic_zoom', 1)) || 1);
  if (!data.flag('orthographic_projection')) {
    // Older cameras have 45, which Defold takes as radians. Only the tangent of half of it counts, and that repeats.
    const degrees = Math.abs(data.number('fov', 0.7854) * RADIANS_TO_DEGREES) % 360;
    const fov = clamp(Math.min(degrees, 360 - degrees), 1, 179);
    const planes = { nearPlane: near > 0 ? near : 0.01, farPlane: far };
    const fixedAspect = !data.flag('auto_aspect_ratio');
    return { type: 'camera', projectionType: 'perspective', fov, ...planes, orthoSize, aspectRatio, fixedAspect };
  }
  const sizing = data.choice(
    'orthographic_mode',
    'ORTHO_MODE_',
    { FIXED: 'pixels', AUTO_FIT: 'fit', AUTO_COVER: 'cover' },
    'FIXED',
  );
  return {
    type: 'camera',
    orthoSize,
    sizing,
    aspectRatio,
    farPlane: Math.max(Math.abs(near), Math.abs(far)) || 1,
  };
}

const sound: Converter = (unit, data) => ({
  type: 'sound',
  sound: unit.need(data.text('sound'), data),
  looping: data.flag('looping'),
  loopCount: data.number('loopcount'),
  gain: data.number('gain', 1),
  pan: clamp(data.number('pan'), -1, 1),
  speed: data.number('speed', 1),
  group: data.text('group', 'master'),
});

const factory =
  (type: string): Converter =>
  (unit, data) => ({
    type,
    prototype: unit.need(data.text('prototype'), data),
    dynamicPrototype: data.flag('dynamic_prototype'),
  });

const light =
  (lightType: string): Converter =>
  (_, data) => {
    const values = new Map(
      data
        .block('data')
        .block('struct')
        .blocks('fields')
        .map((each) => [each.text('key'), each.block('value')]),
    );
    const number = (name: string): number | undefined => values.get(name)?.number('number');
    const [r = 1, g = 1, b = 1] =
      values
        .get('color')
        ?.block('list')
        .blocks('values')
        .map((each) => each.number('number')) ?? [];
    return {
      type: 'light',
      lightType,
      color: colorOf([r, g, b, 1]),
      intensity: number('intensity'),
      range: number('range'),
      innerConeAngle: number('inner_cone_angle'),
      outerConeAngle: number('outer_cone_angle'),
    };
  };

/** By the ending of their files. These go into the object that uses them. */
export const CONVERTERS: Record<string, Converter> = {
  sprite,
  label,
  camera,
  sound,
  model: modelOf,
  mesh: meshOf,
  spinemodel: spineModelOf,
  rivemodel: riveModelOf,
  collisionobject: collisionObjectsOf,
  factory: factory('factory'),
  collectionfactory: factory('collectionFactory'),
  collectionproxy: (unit, data) => ({ type: 'collectionProxy', collection: unit.need(data.text('collection'), data) }),
  ...Object.fromEntries(['ambient', 'directional', 'point', 'spot'].map((kind) => [`${kind}_light`, light(kind)])),
};

/** These stay files of their own. By ending, whether they have a transform. */
const FILE_TYPES: Record<string, boolean> = {
  script: false,
  gui: false,
  particlefx: true,
  tilemap: true,
  tilegrid: true,
};

/** What one entry of a game object comes to: from the file at `path`, or else from its own `data`. */
export async function componentsOf(unit: Unit, entry: Message, type: string, path?: string): Promise<JsonObject[]> {
  // Defold lets a component have an empty id.
  const id = idOf(entry, entry.text('id') || type);
  if (path !== undefined && Object.hasOwn(FILE_TYPES, type)) {
    const file = unit.need(path, entry);
    return file === '' ? [] : [{ id, file, ...(FILE_TYPES[type] && transformOf(entry)) }];
  }
  // Older games have a sound file as a component, with no .sound file between.
  if (path !== undefined && (type === 'wav' || type === 'ogg'))
    return [{ id, type: 'sound', sound: unit.need(path, entry) }];
  const convert = own(CONVERTERS, type);
  if (!convert) {
    unit.unsupported(`The component "${id}" is a ${type.slice(0, 40)}, which cannot be imported.`, entry);
    return [];
  }
  if (type === 'camera' && isFromOlderEditor(entry)) unit.cameraSigns.add('olderFile');
  const data = path === undefined ? entry.embedded('data') : await unit.open(path, entry);
  return [data ? await convert(unit, data) : []].flat().map(({ type: name, idSuffix = '', ...values }) => {
    const { storedFields = {}, hasTransform } = TYPES.get(name) ?? {};
    return {
      id: `${id}${idSuffix}`,
      type: name,
      ...lean(storedFields, { ...values, ...(hasTransform && transformOf(entry)) }),
    };
  });
}
