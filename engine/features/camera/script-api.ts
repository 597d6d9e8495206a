import { snakeCase } from '../../base/letter-case';
import { compose, transformPoint } from '../../base/math/affine';
import { DEGREES_TO_RADIANS } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { followsDefold } from '../../compat/defold/rules';
import {
  type CallContext,
  type ComponentTarget,
  constants,
  type ObjectTarget,
  type Property,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';
import { fieldProperty } from '../../scripting/api/properties';
import { urlOf } from '../../scripting/api/urls';
import type { Vector3 } from '../../scripting/api/values';
import { hash, matrix4, type ScriptTable, type ScriptValue, vector3 } from '../../scripting/api/values';
import { NO_ENTITY } from '../../world/entity';
import {
  defaultView,
  halfExtent,
  projectionMatrix,
  screenToWorld,
  type View,
  viewMatrix,
  worldToScreen,
} from '../../world/view';
import type { World } from '../../world/world';
import { BlendCurve, mainCamera, peekDirector, setViewTarget, shakeCamera } from './director';
import { type CameraData, cameraType, ProjectionType } from './schema';
import { DEFAULT_SHAKE } from './shake';
import { type Camera, sizingFactor, viewOfCamera } from './shot';
import { cameraViewOf, type Point } from './views';

const CAMERA = { camera: 'component:camera?' } as const;

const screenOf = ({ game }: World): Vec2 => game.state.input.screen;
const contextOf = ({ world }: ComponentTarget): CallContext => ({ game: world.game, world });
const toVector = (point: Point | null): ScriptValue => (point ? vector3([point.x, point.y]) : undefined);

function mainTarget(world: World): ComponentTarget | undefined {
  const component = mainCamera(world, peekDirector(world).target);
  return component && { world, entity: component.entity, component };
}

function viewOf({ game, world }: CallContext, camera = mainTarget(world)): View {
  if (!camera) return defaultView(game.bundle.settings.designSize);
  return viewOfCamera(camera.world, camera.component as Camera, screenOf(world));
}

/** A number field in other units. Each conversion undoes the other. */
function converted(
  target: ComponentTarget,
  name: string,
  to: (value: number) => number,
  from: (value: number) => number,
): Property {
  const field = fieldProperty(contextOf(target), target, name);
  return {
    get: () => to(field.get() as number),
    set: (value) => field.set(from(readArgument(contextOf(target), name, 'number', value) as number)),
  };
}

function readOnly(name: string, get: () => ScriptValue): Property {
  return {
    get,
    set() {
      throw new Error(`The ${name} of a camera is read-only.`);
    },
  };
}

/** Defold's names and units. */
function cameraProperty(target: ComponentTarget, name: string): Property | undefined {
  const { world } = target;
  const zoomOrSize = (value: number): number => world.game.bundle.settings.designSize[1] / 2 / value;
  const view = (): View => viewOf(contextOf(target), target);
  if (name === 'fov')
    return converted(
      target,
      name,
      (degrees) => degrees * DEGREES_TO_RADIANS,
      (radians) => radians / DEGREES_TO_RADIANS,
    );
  if (name === 'orthographic_zoom') return converted(target, 'orthoSize', zoomOrSize, zoomOrSize);
  if (name === 'orthographic_projection') {
    const field = fieldProperty(contextOf(target), target, 'projectionType');
    return {
      get: () => (target.component.data as CameraData).projectionType === ProjectionType.Orthographic,
      set: (value) => field.set(value ? ProjectionType.Orthographic : ProjectionType.Perspective),
    };
  }
  if (name === 'near_z' || name === 'far_z')
    return fieldProperty(contextOf(target), target, name.replace('_z', 'Plane'));
  if (name === 'view') return readOnly(name, () => matrix4(viewMatrix(view())));
  return name === 'projection' ? readOnly(name, () => matrix4(projectionMatrix(view(), screenOf(world)))) : undefined;
}

function requireCamera({ world }: CallContext, camera = mainTarget(world)): ComponentTarget {
  if (!camera) throw new Error('The scene has no active camera.');
  return camera;
}

function propertyOf(context: CallContext, camera: ComponentTarget | undefined, name: string): Property {
  const target = requireCamera(context, camera);
  return cameraProperty(target, name) ?? fieldProperty(context, target, name);
}

function accessors(name: string, what: string): Record<string, ScriptFunction> {
  return {
    [`get_${name}`]: scriptFunction(`Reads ${what}.`, CAMERA, 'number', (context, { camera }) =>
      propertyOf(context, camera, name).get(),
    ),
    [`set_${name}`]: scriptFunction(`Sets ${what}.`, { ...CAMERA, value: 'number' }, [], (context, { camera, value }) =>
      propertyOf(context, camera, name).set(value),
    ),
  };
}

function numberOptions(context: CallContext, options: ScriptTable = {}, names: string[]): Record<string, number> {
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) throw new Error(`There is no option "${name}". Choose from ${names.join(', ')}.`);
    readArgument(context, name, 'number?', value);
  }
  return options as Record<string, number>;
}

function pick(context: CallContext, x: number, y: number, camera: ComponentTarget | undefined): ScriptValue {
  const screen = screenOf(context.world);
  const seen = camera ? null : cameraViewOf(context.world).screenToWorld(x, screen[1] - y);
  const point = screenToWorld(viewOf(context, camera), screen, [x, screen[1] - y]);
  return toVector(seen) ?? (point && vector3(point));
}

/** Under Defold's rules, z is how far in front of a perspective camera the point lies. */
function atDepth(context: CallContext, { x, y, z }: Vector3, camera: ComponentTarget | undefined): ScriptValue {
  const [view, screen] = [viewOf(context, camera), screenOf(context.world)];
  if (view.fov === undefined || !followsDefold(context.game, 'screenZIsDepth')) return undefined;
  const [across, up] = halfExtent(view, screen).map((half, axis) => (([x, y][axis] / screen[axis]) * 2 - 1) * half * z);
  return vector3(transformPoint(compose({ ...view, scale: [1, 1, 1] }), across, up, -z));
}

const functions = {
  ...accessors('fov', 'the vertical field of view, in radians'),
  ...accessors('near_z', 'the near plane'),
  ...accessors('far_z', 'the far plane'),
  ...accessors('aspect_ratio', 'the aspect ratio that scripts see'),
  ...accessors('ortho_size', 'half of the visible height, in world units'),
  ...accessors('orthographic_zoom', 'the zoom, where 1 shows the design height'),
  get_orthographic_mode: scriptFunction('One of camera.ORTHO_MODE_*.', CAMERA, 'string', (context, { camera }) =>
    propertyOf(context, camera, 'sizing').get(),
  ),
  set_orthographic_mode: scriptFunction(
    'Takes one of camera.ORTHO_MODE_*.',
    { ...CAMERA, mode: 'string' },
    [],
    (context, { camera, mode }) => propertyOf(context, camera, 'sizing').set(mode),
  ),
  get_orthographic_auto_zoom: scriptFunction(
    'What the mode multiplies the zoom by, to suit the window.',
    CAMERA,
    'number',
    (context, { camera }) => {
      const { world, component } = requireCamera(context, camera);
      const designHeight = world.game.bundle.settings.designSize[1];
      return screenOf(world)[1] / designHeight / sizingFactor(world, component.data as CameraData);
    },
  ),
  get_auto_aspect_ratio: scriptFunction(
    'Whether the aspect ratio follows the viewport.',
    CAMERA,
    'boolean',
    (context, { camera = mainTarget(context.world) }) =>
      !(camera?.component.data as CameraData | undefined)?.fixedAspect,
  ),
  set_auto_aspect_ratio: scriptFunction(
    'With false, a perspective camera sees with its own aspect ratio.',
    { ...CAMERA, automatic: 'boolean' },
    [],
    (context, { camera, automatic }) => propertyOf(context, camera, 'fixedAspect').set(!automatic),
  ),
  get_cameras: scriptFunction(
    'The URL of every camera in the scene, or for a render script in the game.',
    {},
    'list',
    ({ game, world, entity: caller }) =>
      (caller === undefined ? game.worlds.filter(({ state }) => state.enabled) : [world]).flatMap((each) =>
        each.components.all(cameraType).map(({ entity, id }) => urlOf(each, entity, id)),
      ),
  ),
  get_enabled: scriptFunction(
    'Whether a camera is enabled and active.',
    { camera: 'component:camera' },
    'boolean',
    (_, { camera: { component } }) => component.enabled && (component.data as CameraData).isActive,
  ),
  get_view: scriptFunction('The view matrix.', CAMERA, 'matrix4', (context, { camera }) =>
    propertyOf(context, camera, 'view').get(),
  ),
  get_projection: scriptFunction('The projection matrix.', CAMERA, 'matrix4', (context, { camera }) =>
    propertyOf(context, camera, 'projection').get(),
  ),
  screen_to_world: scriptFunction(
    'The point at z = 0 under a screen position, which is in pixels from the bottom left.',
    { position: 'vector3', ...CAMERA },
    'vector3?',
    (context, { position, camera }) =>
      atDepth(context, position, camera) ?? pick(context, position.x, position.y, camera),
  ),
  screen_xy_to_world: scriptFunction(
    "The point at z = 0 under an action's screen_x and screen_y.",
    { x: 'number', y: 'number', ...CAMERA },
    'vector3?',
    (context, { x, y, camera }) => pick(context, x, y, camera),
  ),
  world_to_screen: scriptFunction(
    'Where a point is on the screen, in pixels from the bottom left.',
    { position: 'vector3', ...CAMERA },
    'vector3?',
    (context, { position: { x, y, z }, camera }) => {
      const screen = screenOf(context.world);
      const point = worldToScreen(viewOf(context, camera), screen, [x, y, z]);
      return point && vector3([point[0], screen[1] - point[1]]);
    },
  ),
  get_world_mouse_position: scriptFunction(
    'The point under the pointer, or nil with no active camera.',
    {},
    'vector3?',
    ({ world }) => toVector(cameraViewOf(world).getWorldMousePosition()),
  ),
  get_world_bounds: scriptFunction(
    'The left, right, bottom and top of what the main camera sees, or nil with none.',
    {},
    'table?',
    ({ world }) => cameraViewOf(world).getWorldBounds() ?? undefined,
  ),
  set_view_target: scriptFunction(
    'Switches the view to a camera, or with nil back to the one of highest priority. The options time and curve make it a blend.',
    { ...CAMERA, options: 'table?' },
    [],
    (context, { camera, options }) =>
      setViewTarget(
        camera?.world ?? context.world,
        camera?.entity ?? NO_ENTITY,
        numberOptions(context, options, ['time', 'curve']),
      ),
  ),
  shake: scriptFunction(
    'Shakes the view, less and less until it ends. The options are amplitude, rotation (in radians), frequency and duration.',
    { options: 'table?' },
    [],
    (context, { options }) => shakeCamera(context.world, numberOptions(context, options, Object.keys(DEFAULT_SHAKE))),
  ),
  get_director: scriptFunction(
    "The director's target, whether it is blending, and its current_main view.",
    {},
    'table',
    ({ world }) => {
      const { target, blending, duration, curve, currentMain } = peekDirector(world);
      const view =
        currentMain && Object.fromEntries(Object.entries(currentMain).map(([key, value]) => [snakeCase(key), value]));
      const idOf = (entity = NO_ENTITY): ScriptValue => (world.isAlive(entity) ? hash(world.idOf(entity)) : undefined);
      return {
        target: idOf(target),
        blending,
        duration,
        curve,
        current_main: view ? { ...view, id: idOf(currentMain.entity) } : undefined,
      };
    },
  ),
};

const setActive =
  (isActive: boolean) =>
  (context: CallContext, { world, entity }: ObjectTarget): void => {
    const component = world.components.first(entity, cameraType);
    if (!component) throw new Error(`${world.idOf(entity)} has no camera component.`);
    fieldProperty(context, { world, entity, component }, 'isActive').set(isActive);
  };

export const scriptApi: ScriptApi = {
  feature: 'camera',
  modules: [
    {
      name: 'camera',
      doc: 'Cameras, and the director that shakes the view and blends between them. A camera that is left out means the main one.',
      functions,
      constants: {
        ...constants('A value for sizing.', {
          ORTHO_MODE_FIXED: 'pixels',
          ORTHO_MODE_AUTO_FIT: 'fit',
          ORTHO_MODE_AUTO_COVER: 'cover',
        }),
        ...constants('A curve for camera.set_view_target.', {
          BLEND_LINEAR: BlendCurve.Linear,
          BLEND_EASE_IN: BlendCurve.EaseIn,
          BLEND_EASE_OUT: BlendCurve.EaseOut,
          BLEND_EASE_IN_OUT: BlendCurve.EaseInOut,
        }),
      },
    },
  ],
  properties: { camera: cameraProperty },
  messages: {
    set_camera: {
      doc: 'Sets the lens of a camera. fov is in radians.',
      fields: {
        aspect_ratio: 'number?',
        fov: 'number?',
        near_z: 'number?',
        far_z: 'number?',
        orthographic_zoom: 'number?',
        orthographic_projection: 'any?',
      },
      handle(context, { world, entity }, values: ScriptTable) {
        const component = world.components.first(entity, cameraType);
        if (!component) throw new Error(`${world.idOf(entity)} has no camera component.`);
        for (const [name, value] of Object.entries(values))
          if (value !== undefined) propertyOf(context, { world, entity, component }, name).set(value);
      },
    },
    acquire_camera_focus: { doc: 'Makes the camera active.', handle: setActive(true) },
    release_camera_focus: { doc: 'Makes the camera inactive.', handle: setActive(false) },
  },
};
