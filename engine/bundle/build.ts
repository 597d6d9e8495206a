import { mapLimited } from '../base/concurrency';
import { LIMITS } from '../base/limits';
import { hasSuffix, rooted, SCENE_SUFFIX, SETTINGS_PATH } from '../base/paths';
import { hasErrors, messageOf, type Problem, toProblem } from '../base/problem';
import { isShadowed } from '../document/model/declared-types';
import type { FeatureSchema } from '../document/model/feature-schema';
import { fileAt, linkedAnalysisOf } from '../document/model/text-analysis';
import { type ProjectReader, requireFile } from '../document/model/transaction';
import type { ProjectIndex } from '../document/project-index';
import type { BakedScene, Bundle } from '../world/bundle';
import {
  type AssetSource,
  describeAll,
  inspectOnce,
  PARALLEL_READS,
  problemsOfAsset,
  readAndKeep,
  unreadable,
} from './asset-memo';
import { growthOf, planCapacity } from './capacity';
import { Gathering } from './gather';
import { textureBudgetProblems } from './texture-budget';

export interface BuildOptions extends AssetSource {
  /** The scene to start in; by default the project's main scene. */
  scene?: string;
  /** Stands in for that scene, in a bundle that only previews these objects, whatever is wrong elsewhere. */
  preview?: BakedScene;
  /** Files to take along although nothing in the game refers to them. */
  alsoCarry?: readonly string[];
  /** Awaited between files, so that a page can draw. What it throws ends the build. */
  pause?(): Promise<void>;
}

export interface Build {
  /** Absent when `problems` holds an error. */
  bundle?: Bundle;
  /** Of the files that the game uses. */
  problems: Problem[];
}

/** The features in use, with those that they require, in the order of the registry. */
function featureNames(all: readonly FeatureSchema[], used: Set<string>): string[] {
  for (const name of used) {
    for (const required of all.find((feature) => feature.name === name)?.requires ?? []) used.add(required);
    for (const feature of all) if (feature.accompanies?.includes(name)) used.add(feature.name);
  }
  return all.map(({ name }) => name).filter((name) => used.has(name));
}

/** Settles the features, which depend on what scenes can grow into, and then the capacity of each scene. */
function sizeWorlds(project: ProjectReader, { bundle, features: used, sharedFiles, code }: Gathering): void {
  const all = project.registry.features;
  const growths = Object.keys(bundle.scenes)
    .filter((path) => path === bundle.scene || hasSuffix(path, [SCENE_SUFFIX]))
    .map((path) => ({ path, growth: growthOf(project, bundle, path, sharedFiles) }));
  if (Object.keys(bundle.texts).some((path) => linkedAnalysisOf(project, path).isDynamic)) {
    // Code can add any component. A heavy feature comes along only when the code names one of its types.
    const named = new Set(code.flatMap((each) => each.named));
    const isOff = (feature: FeatureSchema): boolean =>
      feature.switch !== undefined && !Reflect.get(bundle.settings, feature.switch);
    for (const feature of all)
      if (feature.bundledWithDynamicGames || (named.has(feature) && !isOff(feature))) used.add(feature.name);
  }
  for (const feature of all) if (isShadowed(project, feature)) used.delete(feature.name);
  bundle.features = featureNames(all, used);
  const types = all
    .filter(({ name }) => used.has(name))
    .flatMap(({ components }) => components.map(({ name }) => name));
  types.push(...Object.keys(bundle.declaredTypes ?? {}));
  for (const { path, growth } of growths)
    bundle.scenes[path].capacity = planCapacity(bundle.scenes[path], growth, bundle.settings, types);
}

/**
 * The assets that the simulation may read in the middle of a step, when it cannot wait for them. Code that puts a path
 * together could ask for any, so it gets all of a small game's, and of a large one's those that it can know by name.
 */
function pathsToHold({ registry }: ProjectReader, { bundle, code, knownToCode }: Gathering): string[] {
  const paths = Object.keys(bundle.manifest);
  const readsAny = code.some(({ readsAnyPath }) => readsAnyPath);
  const total = paths.reduce((sum, path) => sum + bundle.manifest[path].bytes, 0);
  if (readsAny && total <= LIMITS.smallGameBytes) return paths;
  const read = readsAny ? knownToCode : new Set(code.flatMap(({ readPaths }) => readPaths.map(rooted)));
  return paths.filter((path) => read.has(path) || !registry.assetType(path)?.loadsWithScene);
}

async function addAssets(project: ProjectReader, gathering: Gathering, source: AssetSource): Promise<Problem[]> {
  const { bundle } = gathering;
  const problems: Problem[] = [];
  for (const [path, described] of await describeAll(project, source, gathering.assetPaths)) {
    problems.push(...problemsOfAsset(path, described));
    if ('failure' in described) continue;
    bundle.manifest[path] = described.entry;
    if (described.facts) bundle.data[path] = described.facts;
  }
  const held = pathsToHold(project, gathering);
  const contents = await mapLimited(held, PARALLEL_READS, (path) =>
    readAndKeep(project, source, path).catch((error) => unreadable(path, messageOf(error))),
  );
  for (const [i, content] of contents.entries()) {
    if ('severity' in content) problems.push(content);
    else bundle.assets[held[i]] = content;
  }
  for (const path of Object.keys(bundle.texts))
    if (project.registry.assetType(path) && fileAt(project, path)?.kind === 'text')
      problems.push(...(await inspectOnce(project, source, path)).problems);
  return [...problems, ...textureBudgetProblems(bundle)];
}

/**
 * Gathers what the game uses, from the project as it is in memory, by following references from its first scene. What
 * earlier builds learnt of unchanged files is used again, and pictures, sounds and fonts are only listed.
 */
export async function buildBundle(index: ProjectIndex, options: BuildOptions): Promise<Build> {
  await index.project.imports.refresh();
  await index.readImports();
  const { project, settings } = index;
  const importsVersion = project.imports.version;
  const scene = rooted(options.scene ?? settings.mainScene);
  // The main scene matters only to a game that starts in it.
  const ofSettings = index
    .problemsOfFile(SETTINGS_PATH)
    .filter(({ field }) => options.scene === undefined || field !== 'mainScene');
  if (hasErrors(ofSettings) && !options.preview) return { problems: ofSettings };
  try {
    requireFile(project, scene, 'scene');
  } catch (error) {
    return { problems: [toProblem(error, scene)] };
  }

  const extras = (options.alsoCarry ?? []).filter((path) => project.files.has(path));
  const gathering = new Gathering(index, scene, extras);
  let hasChanged = false;
  const stopListening = index.changes.subscribe(() => {
    hasChanged = true;
  });
  await gathering.run(options, options.preview, options.pause).finally(stopListening);
  // An edit during a pause would give half of one version and half of the next.
  if (hasChanged || project.imports.version !== importsVersion) return buildBundle(index, options);

  const { bundle, carried, merged } = gathering;
  const documents = [...new Set([...carried, ...merged])].filter(
    (path) => project.files.get(path)?.kind !== 'asset' && !gathering.isOnlyText(path),
  );
  const problems = [...ofSettings, ...gathering.problems, ...index.problemsOfFiles(documents)];
  if (hasErrors(problems) && !options.preview) return { problems };
  sizeWorlds(project, gathering);
  const all = [...problems, ...(await addAssets(project, gathering, options))];
  return hasErrors(all) && !options.preview ? { problems: all } : { bundle, problems: all };
}
