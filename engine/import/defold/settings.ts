import type { JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { ProblemError } from '../../base/problem';
import { DEFAULT_MAX_COUNT } from '../../document/schema/settings';
import { MAX_TARGET_SIDE } from '../../features/render-script/schema';
import { isDependencyKey, PROJECT_FILE } from './project-file';
import type { Message } from './text-format';
import { type DefoldProject, normalized, type Unit } from './unit';
import { colorOf } from './values';

/** What scripts get for the settings that the file leaves out, beyond those that the engine answers itself. */
const DEFAULTS = {
  'project.version': '1.0',
  'physics.gravity_y': '-10',
  'physics.scale': '1',
  'model.max_count': '128',
  'sprite.max_count': '128',
};
/** Sections of game.project that only say how Defold packages a game. */
const PACKAGING = /^(android|ios|osx|windows|html5|native_extension|library|shader|bootstrap)\./;

function numberOf({ settings }: DefoldProject, key: string, fallback: number): number {
  const value = Number(settings.get(key) || fallback);
  if (!Number.isFinite(value))
    throw new ProblemError(PROJECT_FILE, `${key} must be a number, not "${settings.get(key)?.slice(0, 40)}".`);
  return value;
}

export const designSizeOf = (project: DefoldProject): Vec2 => [
  numberOf(project, 'display.width', 960),
  numberOf(project, 'display.height', 640),
];

/** The settings name files as Defold's build does, with a "c" at the end. */
const sourceOf = ({ settings }: DefoldProject, key: string, fallback: string): string =>
  (settings.get(key) || fallback).replace(/c$/, '');

function renderTargetOf(unit: Unit, file: Message): JsonObject {
  const [colors, depth] = [file.blocks('color_attachments'), file.block('depth_stencil_attachment')];
  if (colors.length > 1) unit.unsupported('A render target has one colour attachment here.', colors[1]);
  if (colors.some((each) => /\d+F$/.test(each.text('format'))))
    unit.unsupported('A render target has 8 bits a channel here, not floats.', colors[0]);
  const size = ['width', 'height'].map((side) => clamp((colors[0] ?? depth).number(side), 1, MAX_TARGET_SIDE));
  return { size, hasDepth: depth.number('width') > 0 };
}

/** The project's .render file, if that names a render script of its own. */
export async function renderFileOf(unit: Unit): Promise<Message | undefined> {
  const path = sourceOf(unit.project, 'bootstrap.render', '/builtins/');
  const render = path.startsWith('/builtins/') ? undefined : await unit.open(path);
  return render?.text('script').startsWith('/builtins/') ? undefined : render;
}

async function renderingOf(unit: Unit): Promise<JsonObject> {
  const render = await renderFileOf(unit);
  if (!render) return {};
  const entries = [...render.blocks('materials'), ...render.blocks('render_resources')];
  const [renderMaterials, renderTargets]: JsonObject[][] = [[], []];
  for (const entry of entries) {
    const [name, resource] = [entry.text('name'), entry.text('path') || entry.text('material')];
    if (resource.endsWith('.material')) renderMaterials.push({ name, material: unit.need(resource, entry) });
    else if (resource.endsWith('.render_target')) {
      const file = await unit.open(resource, entry);
      if (file) renderTargets.push({ name, ...renderTargetOf(unit, file) });
    } else unit.unsupported(`${resource} is neither a material nor a render target, so it is not supported.`, entry);
  }
  return { renderScript: unit.need(render.text('script'), render), renderMaterials, renderTargets };
}

function customResourcesOf(unit: Unit): string[] {
  const roots = (unit.project.settings.get('project.custom_resources') ?? '')
    .split(',')
    .map((each) => each.trim())
    .filter(Boolean)
    .map(normalized);
  const paths = [...unit.project.paths].filter((path) =>
    roots.some((root) => path === root || path.startsWith(`${root}/`)),
  );
  return paths.map((path) => unit.need(path, undefined, 'raw'));
}

function maxCountsOf(project: DefoldProject): JsonObject {
  const keys = {
    objects: 'collection.max_instances',
    sprite: 'sprite.max_count',
    label: 'label.max_count',
    model: 'model.max_count',
    collisionObject: 'physics.max_collision_object_count',
  };
  const counts = Object.entries(keys).map(([name, key]) => [name, Math.ceil(numberOf(project, key, 0))] as const);
  return Object.fromEntries(counts.filter(([, count]) => count > DEFAULT_MAX_COUNT));
}

export async function convertSettings(unit: Unit): Promise<void> {
  const { project } = unit;
  const { settings } = project;
  const mainCollection = sourceOf(project, 'bootstrap.main_collection', '/logic/main.collectionc');
  if (!project.has(normalized(mainCollection)) || !mainCollection.endsWith('.collection'))
    throw new ProblemError(
      PROJECT_FILE,
      `The main collection, ${mainCollection}, is not in the project. Set bootstrap.main_collection.`,
    );
  const stepsPerSecond = clamp(Math.round(numberOf(project, 'engine.fixed_update_frequency', 60)) || 60, 1, 1000);
  if (stepsPerSecond !== 60) unit.warn(`update runs as often as fixed_update here: ${stepsPerSecond} times a second.`);
  const bindings = sourceOf(project, 'input.game_binding', '/input/game.input_bindingc');
  const config = [...new Map([...Object.entries(DEFAULTS), ...settings])].filter(
    ([key]) => !PACKAGING.test(key) && !isDependencyKey(key),
  );
  const values = {
    name: settings.get('project.title') || 'Untitled',
    mainScene: unit.need(mainCollection),
    designSize: designSizeOf(project),
    background: colorOf([
      ...['red', 'green', 'blue'].map((name) => numberOf(project, `render.clear_color_${name}`, 0)),
      1,
    ]),
    textureFilter: settings.get('graphics.default_texture_mag_filter') === 'nearest' ? 'nearest' : 'linear',
    stepsPerSecond,
    maxCounts: maxCountsOf(project),
    defoldRules: true,
    // Most games are made for one shape of window, which Defold gives them.
    keepsShape: true,
    carriedFiles: customResourcesOf(unit),
    inputBindings: settings.has('input.game_binding') || project.has(bindings) ? unit.need(bindings) : '',
    repeatDelay: numberOf(project, 'input.repeat_delay', 0.5),
    repeatInterval: numberOf(project, 'input.repeat_interval', 0.2),
    gravity: [numberOf(project, 'physics.gravity_x', 0), numberOf(project, 'physics.gravity_y', -10)],
    ...(await renderingOf(unit)),
    config: config.map(([key, value]) => ({ key, value })),
  };
  Object.assign(unit.settings, values);
}
