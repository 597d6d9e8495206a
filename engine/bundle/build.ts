import { referencesIn } from '../document/field-values';
import { isScenePath, rooted, SETTINGS_PATH } from '../document/paths';
import { hasErrors, messageOf, type Problem, toProblem } from '../document/problem';
import type { ProjectIndex } from '../document/project-index';
import type { FeatureSchema } from '../document/schema';
import { requireFile } from '../document/transaction';
import type { Bundle } from '../world/bundle';
import { bakeScene } from './bake';
import { countContents } from './capacity';

export interface BuildOptions {
  /** The scene to start in; by default the project's main scene. */
  scene?: string;
  readAsset(path: string): Promise<Uint8Array>;
}

export interface Build {
  /** Absent when `problems` holds an error. */
  bundle?: Bundle;
  /** Of the files that the game uses. */
  problems: Problem[];
}

/** The features in use, with those that they require, in the order of the registry. */
function featureNames(all: readonly FeatureSchema[], used: Set<string>): string[] {
  for (const feature of all) if (feature.always) used.add(feature.name);
  for (const name of used)
    for (const required of all.find((feature) => feature.name === name)?.requires ?? []) used.add(required);
  return all.map(({ name }) => name).filter((name) => used.has(name));
}

/** Gathers what the game uses, from the project as it is in memory, by following references from its first scene. */
export async function buildBundle(index: ProjectIndex, options: BuildOptions): Promise<Build> {
  const { project, settings } = index;
  const { registry } = project;
  const scene = rooted(options.scene ?? settings.mainScene);
  // The main scene matters only to a game that starts in it.
  const problems = index
    .problemsOfFile(SETTINGS_PATH)
    .filter(({ field }) => options.scene === undefined || field !== 'mainScene');
  if (hasErrors(problems)) return { problems };
  try {
    requireFile(project, scene, 'scene');
  } catch (error) {
    return { problems: [toProblem(error, scene)] };
  }

  const bundle: Bundle = { settings, scene, features: [], scenes: {}, data: {}, texts: {}, assets: {} };
  const features = new Set<string>();
  const assetPaths: string[] = [];
  /** Files that the game reads at run time, and those that were only merged into a scene. */
  const [carried, merged] = [new Set([scene]), new Set<string>()];
  const follow: typeof referencesIn = (fields, values) => {
    const references = referencesIn(fields, values).filter(({ kind }) => kind === 'asset');
    for (const { target } of references) carried.add(target);
    return references;
  };
  const { mainScene: _mainScene, ...otherSettings } = settings;
  follow(registry.settingsFields, otherSettings);

  for (const path of carried) {
    const file = project.files.get(path);
    const expanded = isScenePath(path) ? index.scene(path) : undefined;
    const owner = registry.features.find((feature) => feature.files?.some((type) => type === registry.fileType(path)));
    if (owner) features.add(owner.name);
    if (file?.kind === 'asset') assetPaths.push(path);
    if (file?.kind === 'text') bundle.texts[path] = file.text;
    if (file?.kind === 'data') {
      bundle.data[path] = file.values;
      follow(registry.fileType(path)?.fields ?? {}, file.values);
    }
    if (!expanded) continue;
    const baked = bakeScene(expanded);
    bundle.scenes[path] = { ...baked, capacity: countContents(baked) };
    for (const { key } of expanded.scene.descendants())
      for (const used of expanded.expansionOf(key)?.files ?? []) merged.add(used);
    for (const type of registry.componentTypes) {
      if (expanded.withType(type.name).size > 0) features.add(registry.featureOf(type)?.name ?? '');
    }
    for (const { components } of baked.objects) {
      for (const { type, values } of components) follow(registry.componentType(type)?.fields ?? {}, values);
    }
  }
  bundle.features = featureNames(registry.features, features);
  const found = [...problems, ...[...new Set([...carried, ...merged])].flatMap((path) => index.problemsOfFile(path))];
  if (hasErrors(found)) return { problems: found };

  const reads = await Promise.allSettled(assetPaths.map((path) => options.readAsset(path)));
  reads.forEach((read, i) => {
    if (read.status === 'fulfilled') bundle.assets[assetPaths[i]] = read.value;
    else
      found.push({
        severity: 'error',
        file: assetPaths[i],
        message: `The file could not be read: ${messageOf(read.reason)}`,
      });
  });
  return hasErrors(found) ? { problems: found } : { bundle, problems: found };
}
