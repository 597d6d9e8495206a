import { hasSuffix, isScenePath, rooted, SCENE_SUFFIX, SETTINGS_PATH } from '../base/paths';
import { hasErrors, messageOf, type Problem, toProblem } from '../base/problem';
import { inspectAsset } from '../document/checks/asset-check';
import { findDeclaredType } from '../document/model/declared-types';
import type { FeatureSchema } from '../document/model/feature-schema';
import { analysisOf, fileAt, neededBy } from '../document/model/text-analysis';
import { type ProjectReader, requireFile } from '../document/model/transaction';
import type { ProjectIndex } from '../document/project-index';
import { referencesIn } from '../document/schema/field-values';
import type { Fields } from '../document/schema/fields';
import type { BakedScene, Bundle } from '../world/bundle';
import { bakeScene } from './bake';
import { growthOf, planCapacity } from './capacity';

export interface BuildOptions {
  /** The scene to start in; by default the project's main scene. */
  scene?: string;
  /** Stands in for that scene, in a bundle that only previews these objects, whatever is wrong elsewhere. */
  preview?: BakedScene;
  /** Files to take along although nothing in the game refers to them. */
  alsoCarry?: readonly string[];
  readAsset(path: string): Promise<Uint8Array>;
}

export interface Build {
  /** Absent when `problems` holds an error. */
  bundle?: Bundle;
  /** Of the files that the game uses. */
  problems: Problem[];
}

/** A bundle is plain data, so the functions that only the editor calls stay behind. */
const withoutRules = (fields: Fields): Fields => JSON.parse(JSON.stringify(fields));

/** The features in use, with those that they require, in the order of the registry. */
function featureNames(all: readonly FeatureSchema[], used: Set<string>): string[] {
  for (const name of used) {
    for (const required of all.find((feature) => feature.name === name)?.requires ?? []) used.add(required);
    for (const feature of all) if (feature.accompanies?.includes(name)) used.add(feature.name);
  }
  return all.map(({ name }) => name).filter((name) => used.has(name));
}

const wordsIn = (texts: string[]): Set<string> => new Set(texts.flatMap((text) => text.match(/\w+/g) ?? []));

/** Whether code with these words names one of a feature's types. */
function isNamedIn(words: ReadonlySet<string>, { components }: FeatureSchema): boolean {
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return components.some(
    ({ name, fields }) =>
      !fields.file && [name, snakeCase(name), name[0].toUpperCase() + name.slice(1)].some((word) => words.has(word)),
  );
}

/** Settles the features, which depend on what scenes can grow into, and then the capacity of each scene. */
function sizeWorlds(project: ProjectReader, bundle: Bundle, used: Set<string>, sharedFiles: string[]): void {
  const all = project.registry.features;
  const growths = Object.keys(bundle.scenes)
    .filter((path) => path === bundle.scene || hasSuffix(path, [SCENE_SUFFIX]))
    .map((path) => ({ path, growth: growthOf(project, bundle, path, sharedFiles) }));
  if (Object.keys(bundle.texts).some((path) => analysisOf(project, path).isDynamic)) {
    // Code can add any component. A heavy feature comes along only when the code names one of its types.
    const words = wordsIn(Object.values(bundle.texts));
    const isOff = (feature: FeatureSchema): boolean =>
      feature.switch !== undefined && !Reflect.get(bundle.settings, feature.switch);
    for (const feature of all)
      if (feature.bundledWithDynamicGames || (isNamedIn(words, feature) && !isOff(feature))) used.add(feature.name);
  }
  bundle.features = featureNames(all, used);
  const types = all
    .filter(({ name }) => used.has(name))
    .flatMap(({ components }) => components.map(({ name }) => name));
  types.push(...Object.keys(bundle.declaredTypes ?? {}));
  for (const { path, growth } of growths)
    bundle.scenes[path].capacity = planCapacity(bundle.scenes[path], growth, bundle.settings, types);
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
  if (hasErrors(problems) && !options.preview) return { problems };
  try {
    requireFile(project, scene, 'scene');
  } catch (error) {
    return { problems: [toProblem(error, scene)] };
  }

  const bundle: Bundle = { settings, scene, features: [], scenes: {}, data: {}, texts: {}, assets: {} };
  const features = new Set<string>();
  const assetPaths: string[] = [];
  const started = new Map<string, Promise<Uint8Array>>();
  const readOnce = (path: string): Promise<Uint8Array> => {
    const read = started.get(path) ?? options.readAsset(path);
    started.set(path, read);
    return read;
  };
  /** Files that the game reads at run time, and those that were only merged into a scene. */
  const [carried, merged] = [
    new Set([scene, ...(options.alsoCarry ?? []).filter((path) => project.files.has(path))]),
    new Set<string>(),
  ];
  const follow: typeof referencesIn = (fields, values) => {
    const references = referencesIn(fields, values).filter(({ kind }) => kind === 'asset');
    for (const { target } of references) carried.add(target);
    return references;
  };
  const apart = ['mainScene', ...registry.features.flatMap((feature) => feature.switch ?? [])];
  const followSettings = (isWanted: (name: string) => boolean): string[] =>
    follow(
      registry.settingsFields,
      Object.fromEntries(Object.entries(settings).filter(([name]) => isWanted(name))),
    ).map(({ target }) => target);
  const sharedFiles = followSettings((name) => !apart.includes(name));

  for (const path of carried) {
    const file = fileAt(project, path);
    const expanded = isScenePath(path) ? index.scene(path) : undefined;
    const owner = registry.features.find((feature) => feature.files?.some((type) => type === registry.fileType(path)));
    if (owner) features.add(owner.name);
    if (file?.kind === 'asset') assetPaths.push(path);
    if (file?.kind === 'asset' && registry.assetType(path)?.companions) {
      const report = await inspectAsset(project, path, readOnce);
      for (const companion of report.companions) carried.add(companion);
      problems.push(...report.problems);
    }
    if (file?.kind === 'text') {
      const {
        fields,
        mentions = [],
        features: implied = [],
        typeNames = [],
        componentTypes = [],
        compiled,
      } = analysisOf(project, path);
      bundle.texts[path] = compiled ?? file.text;
      for (const { type } of componentTypes) {
        bundle.declaredTypes = {
          ...bundle.declaredTypes,
          [type.name]: { path, fields: withoutRules(type.fields), extension: type.extension },
        };
      }
      if (fields) bundle.declaredFields = { ...bundle.declaredFields, [path]: withoutRules(fields) };
      for (const name of implied) features.add(name);
      const named = new Set(typeNames);
      for (const feature of registry.features)
        if (!feature.switch && isNamedIn(named, feature)) features.add(feature.name);
      // Code that can add a component of a feature needs whatever turns that feature on.
      for (const feature of analysisOf(project, path).isDynamic ? registry.features : [])
        if (feature.switch && isNamedIn(wordsIn([bundle.texts[path]]), feature))
          followSettings((name) => name === feature.switch);
      for (const used of [...neededBy(project, path), ...mentions.map(rooted)])
        if (fileAt(project, used) && used !== SETTINGS_PATH) carried.add(used);
    }
    if (file?.kind === 'data') {
      bundle.data[path] = file.values;
      follow(registry.fileType(path)?.fields ?? {}, file.values);
    }
    if (!expanded) continue;
    const baked = (path === scene && options.preview) || bakeScene(expanded);
    bundle.scenes[path] = baked;
    for (const { key } of expanded.scene.descendants())
      for (const used of expanded.expansionOf(key)?.files ?? []) merged.add(used);
    const present = new Set(baked.objects.flatMap(({ components }) => components.map(({ type }) => type)));
    for (const feature of registry.features) {
      if (!feature.components.some(({ name }) => present.has(name))) continue;
      features.add(feature.name);
      if (feature.switch) followSettings((name) => name === feature.switch);
    }
    for (const { components } of baked.objects) {
      for (const { type, values } of components) {
        const declared = registry.componentType(type) ? undefined : findDeclaredType(project, type);
        if (declared) carried.add(declared.path);
        follow((declared?.type ?? registry.componentType(type))?.fields ?? {}, values);
        if (typeof values.file === 'string') follow(analysisOf(project, values.file).fields ?? {}, values);
      }
    }
  }
  const found = [...problems, ...[...new Set([...carried, ...merged])].flatMap((path) => index.problemsOfFile(path))];
  if (hasErrors(found) && !options.preview) return { problems: found };
  sizeWorlds(project, bundle, features, sharedFiles);

  const reads = await Promise.allSettled(assetPaths.map(readOnce));
  reads.forEach((read, i) => {
    if (read.status === 'fulfilled') bundle.assets[assetPaths[i]] = read.value;
    else
      found.push({
        severity: 'error',
        file: assetPaths[i],
        message: `The file could not be read: ${messageOf(read.reason)}`,
      });
  });
  // Those that name other files have been inspected on the way.
  for (const path of [...Object.keys(bundle.assets), ...Object.keys(bundle.texts)])
    if (!registry.assetType(path)?.companions) found.push(...(await inspectAsset(project, path, readOnce)).problems);
  for (const { assetFacts } of registry.features) {
    for (const [path, bytes] of assetFacts ? Object.entries(bundle.assets) : []) {
      const facts = assetFacts && hasSuffix(path, assetFacts.suffixes) && assetFacts.read(bytes);
      if (facts) bundle.data[path] = facts;
    }
  }
  return hasErrors(found) && !options.preview ? { problems: found } : { bundle, problems: found };
}
