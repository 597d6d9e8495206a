import { type Json, own } from '../../base/json';
import { folderOf, SETTINGS_PATH } from '../../base/paths';
import { messageOf, ProblemError, toProblem } from '../../base/problem';
import { createRegistry } from '../../catalog/catalog';
import type { Importer, ImportJob } from '../job';
import { withFormat } from '../scene-builder';
import { convertAtlas } from './atlases';
import { convertFont } from './fonts';
import { convertGui } from './gui';
import { convertBindings } from './input';
import { loadLibraries } from './libraries';
import { convertBuffer, convertCubemap, convertGltf, convertMaterial, convertShader } from './materials';
import { findNativeModules, moduleFileOf, placeholderOf, STAND_INS } from './native-modules';
import { convertCollection, convertGameObject } from './objects';
import { type CameraSign, OLDER_RENDER_SCRIPT, takesOnlyTheView } from './older-cameras';
import { convertParticles } from './particles';
import { dependenciesOf, PROJECT_FILE, parseSettings } from './project-file';
import { convertScript } from './scripts';
import { convertSettings } from './settings';
import { convertSpineAtlas } from './skeletons';
import { resetStaleValues } from './stale-values';
import { convertTileMap, convertTileSet, convertTileSource } from './tiles';
import { DefoldProject, type Need, outputOf, Unit } from './unit';
import { lean } from './values';

/** `out` is where the file goes. */
type Converter = (unit: Unit, out: string) => Promise<unknown>;

const copy: Converter = async (unit, out) => unit.writes.set(out, await unit.project.bytes(unit.path));
const each = (endings: string, converter: Converter): Record<string, Converter> =>
  Object.fromEntries(endings.split(' ').map((ending) => [ending, converter]));

/** By the ending of a file. */
const CONVERTERS: Record<string, Converter> = {
  collection: convertCollection,
  go: convertGameObject,
  gui: convertGui,
  atlas: convertAtlas,
  tilesource: convertTileSource,
  tilemap: convertTileMap,
  particlefx: convertParticles,
  font: convertFont,
  material: convertMaterial,
  cubemap: convertCubemap,
  buffer: convertBuffer,
  input_binding: convertBindings,
  gltf: convertGltf,
  ...each('script gui_script render_script lua', convertScript),
  ...each('vp fp glsl', convertShader),
  ...each('png jpg jpeg ttf otf wav ogg opus glb', copy),
};

const READ_AHEAD = 32;

const endingOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1).toLowerCase();
const keyOf = ({ path, form = '' }: Need | { path: string; form?: '' }): string => `${form} ${path}`;

/** Converts each file once, however many others need it. */
class Conversions {
  private readonly project: DefoldProject;
  private readonly units = new Map<string, Promise<Unit>>();

  constructor(project: DefoldProject) {
    this.project = project;
  }

  /** These files and all that they need in turn, apart from those that are `done`, by key. */
  async closure(needs: Need[], done: ReadonlySet<string>): Promise<Map<string, Unit>> {
    const found = new Map<string, Unit>();
    // The loop also visits what is added during it.
    for (const [i, need] of needs.entries()) {
      const key = keyOf(need);
      if (found.has(key) || done.has(key)) continue;
      // In the editor each read waits for a frame. A failure is thrown when its turn comes.
      for (const next of needs.slice(i, i + READ_AHEAD)) this.unitOf(next).catch(() => {});
      const unit = await this.unitOf(need);
      found.set(key, unit);
      for (const further of unit.needs) needs.push(further);
    }
    return found;
  }

  private unitOf(need: Need): Promise<Unit> {
    const unit = this.units.get(keyOf(need)) ?? this.convert(need);
    this.units.set(keyOf(need), unit);
    return unit;
  }

  private async convert(need: Need): Promise<Unit> {
    const { project, units } = this;
    const { path, form } = need;
    const unit = new Unit(project, path);
    project.job.progress(Math.min(1, units.size / project.paths.size), path);
    const byForm =
      form && { raw: copy, tileSet: convertTileSet, prefab: convertCollection, spineAtlas: convertSpineAtlas }[form];
    const converter =
      path === PROJECT_FILE && !form ? convertSettings : (byForm ?? own(CONVERTERS, endingOf(path)) ?? copy);
    try {
      await converter(unit, outputOf(need));
    } catch (error) {
      const { file, message, ...place } = toProblem(error, path);
      throw new ProblemError(file, message, place);
    }
    return unit;
  }
}

/** Writes the Lua file of each native module that scripts use or an extension declares, unless the source has one. */
function replaceNativeModules({ job, nativeModules, paths }: DefoldProject, root: string, used: Set<string>): Json[] {
  return [...nativeModules].flatMap(([name, manifest]) => {
    const [file, standIn] = [moduleFileOf(name), own(STAND_INS, name)];
    const place = root + (manifest ?? PROJECT_FILE);
    if (!used.has(name)) {
      if (manifest) job.warn(place, `The native module ${name} cannot run here. No script uses it.`);
      return [];
    }
    if (paths.has(file) && job.files.has(file)) return { name, file };
    job.write(file, standIn?.text ?? placeholderOf(name));
    if (standIn?.note) job.warn(place, `${standIn.note} See ${file}.`);
    if (!standIn)
      job.unsupported(
        place,
        `The native module ${name} cannot run here. A Lua file takes its place, and until you fill that in, ${name} is nil. It came in as ${file}.`,
      );
    return { name, file };
  });
}

async function importProject(job: ImportJob, file: string): Promise<void> {
  const root = folderOf(file).slice(0, -1);
  const listed = ((await job.source.list(`${root}/`)) ?? []).map((path) => path.slice(root.length));
  const given = parseSettings(await job.readText(file));
  const { files: shared, licences, origins } = await loadLibraries(job, root, dependenciesOf(given));
  const project = new DefoldProject(
    job,
    root,
    listed.filter((path) => !path.startsWith('/build/')),
    shared,
  );
  project.settings = given;
  project.nativeModules = await findNativeModules(project);
  const conversions = new Conversions(project);
  const [done, seen, nativeModules] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const settings: Record<string, Json> = {};
  const cameraSigns = new Set<CameraSign>();
  /** By each file that is written, the one of the project's own that it came from. */
  const sources = new Map<string, string>();
  const keep = (units: Map<string, Unit>, isQuiet = false): void => {
    for (const [key, unit] of units) {
      done.add(key);
      Object.assign(settings, unit.settings);
      for (const path of [unit.path, ...unit.merged]) seen.add(path);
      for (const [path, content] of unit.writes) {
        job.write(path, content);
        if (project.borrowed.has(unit.path)) job.origins.set(path, { origin: origins.get(unit.path) + path });
      }
      if (isQuiet) continue;
      for (const path of unit.writes.keys()) sources.set(path, unit.path);
      for (const name of unit.nativeModules) nativeModules.add(name);
      for (const sign of unit.cameraSigns) cameraSigns.add(sign);
      for (const note of unit.leftBehind) job.unsupported(root + note.file, note.message, note.line);
      for (const note of unit.warnings) job.warn(root + note.file, note.message, note.line);
    }
  };
  keep(await conversions.closure([{ path: PROJECT_FILE }], done));

  // Projects collect stale files, which Defold never builds. Each of the rest comes in only if it does so whole.
  for (const path of project.paths) {
    if (seen.has(path) || !Object.hasOwn(CONVERTERS, endingOf(path))) continue;
    const units = await conversions.closure([{ path }], done).catch(messageOf);
    const fault =
      typeof units === 'string' ? units : [...units.values()].flatMap(({ leftBehind }) => leftBehind)[0]?.message;
    // Most of a library is unused, and none of that is the user's to mend.
    const isQuiet = project.borrowed.has(path);
    if (fault === undefined && typeof units !== 'string') keep(units, isQuiet);
    else if (!isQuiet) job.warn(root + path, `The game does not use this file, and it was left out: ${fault}`);
  }
  if (!settings.renderScript && takesOnlyTheView(cameraSigns)) {
    keep(await conversions.closure([{ path: OLDER_RENDER_SCRIPT }], done));
    settings.renderScript = outputOf({ path: OLDER_RENDER_SCRIPT });
    job.warn(
      root + PROJECT_FILE,
      `The game's camera was made for Defold before 1.9.6, where it only moved the picture, so ${settings.renderScript} draws it in that way. To use the camera's own projection, clear Render script in the project settings.`,
    );
  }
  settings.luaGlobals = replaceNativeModules(project, root, nativeModules);
  settings.licenceFiles = Array.from(licences, ([path, bytes]) => job.write(path, bytes));
  job.writeDocument(SETTINGS_PATH, withFormat(SETTINGS_PATH, lean(createRegistry().settingsFields, settings)));
  for (const { file: made, object, component, field, message } of resetStaleValues(job)) {
    const source = made === SETTINGS_PATH ? PROJECT_FILE : sources.get(made);
    const place = [object, component].filter(Boolean).join('#');
    if (source) job.warn(root + source, `The ${field}${place && ` of ${place}`} has its default instead. ${message}`);
  }
}

export const defold: Importer = {
  label: 'Defold project',
  suffixes: ['game.project'],
  makesProject: true,
  run: importProject,
};
