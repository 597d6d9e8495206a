import { hasSuffix, isPackagePath, isScenePath, rooted, SETTINGS_PATH } from '../base/paths';
import type { Problem } from '../base/problem';
import type { FeatureSchema } from '../document/model/feature-schema';
import { analysisOf, fileAt, linkOf, neededBy } from '../document/model/text-analysis';
import type { ProjectIndex } from '../document/project-index';
import { EXPORT_FILE_SETTINGS } from '../document/schema/export-settings';
import type { Fields } from '../document/schema/fields';
import { type BakedScene, type Bundle, emptyBundle } from '../world/bundle';
import { type AssetSource, inspectOnce } from './asset-memo';
import { type CodeNeeds, codeNeedsOf } from './code-needs';
import { bakedNeedsOf, filesNamedIn, isWorld, needsOf, type SceneNeeds } from './scene-needs';

const plainFields = new WeakMap<Fields, Fields>();

/** A bundle is plain data, so the functions that only the editor calls stay behind. */
function withoutRules(fields: Fields): Fields {
  const plain = plainFields.get(fields) ?? JSON.parse(JSON.stringify(fields));
  plainFields.set(fields, plain);
  return plain;
}

/** Follows references from a game's first scene, and collects its documents and the paths of its assets. */
export class Gathering {
  /** It has no features, capacities or assets yet. */
  readonly bundle: Bundle;
  /** The names of the features that are in use. */
  readonly features = new Set<string>();
  /** Files that the game reads at run time, and those that were only merged into a scene. */
  readonly carried: Set<string>;
  readonly merged = new Set<string>();
  readonly assetPaths: string[] = [];
  /** What the settings name, so that every scene counts it as its own. */
  readonly sharedFiles: string[];
  /** The files whose paths code can have at hand: those that it mentions or is given, and the shared ones. */
  readonly knownToCode = new Set<string>();
  readonly code: CodeNeeds[] = [];
  /** Found inside the assets that name other files. */
  readonly problems: Problem[] = [];
  private readonly index: ProjectIndex;
  /** The features that Lua code asks for. The globals by which it does may turn out to be the game's own. */
  private readonly namedByGlobals = new Set<string>();
  private readonly switchedOn = new Set<string>();

  constructor(index: ProjectIndex, scene: string, alsoCarry: readonly string[]) {
    this.index = index;
    this.bundle = emptyBundle(index.settings, scene);
    this.carried = new Set([scene]);
    this.use(SETTINGS_PATH, [...this.sheetsOf((_, isOnlyForScripts) => !isOnlyForScripts), ...alsoCarry]);
    for (const { name, isNeededBy } of index.project.registry.features)
      if (isNeededBy?.(index.settings)) this.features.add(name);
    const apart = [
      'mainScene',
      ...EXPORT_FILE_SETTINGS,
      ...index.project.registry.features.flatMap((feature) => feature.switch ?? []),
    ];
    this.sharedFiles = this.followSettings((name) => !apart.includes(name));
    for (const path of this.sharedFiles) this.knownToCode.add(path);
  }

  /** `preview` stands in for the first scene. `pause` is awaited between files. */
  async run(source: AssetSource, preview?: BakedScene, pause?: () => Promise<void>): Promise<void> {
    const { index, bundle } = this;
    const { project } = index;
    const { registry } = project;
    const owners = new Map(registry.features.flatMap(({ name, files = [] }) => files.map((type) => [type, name])));
    for (const path of this.carried) {
      const file = fileAt(project, path);
      if (file?.kind === 'asset') {
        this.assetPaths.push(path);
        if (!registry.assetType(path)?.companions) continue;
        const { companions, problems } = await inspectOnce(project, source, path);
        this.use(path, companions);
        this.problems.push(...problems);
        continue;
      }
      const type = registry.fileType(path);
      const owner = type && owners.get(type);
      if (owner && !type.spreadsheet?.isOnlyForScripts) this.features.add(owner);
      if (type?.spreadsheet) this.addSheet(path);
      else if (file?.kind === 'text') this.addText(path, file.text);
      if (file?.kind === 'data') {
        bundle.data[path] = file.values;
        for (const name of type?.featuresFor?.(file.values) ?? []) this.features.add(name);
        this.use(path, filesNamedIn(type?.fields ?? {}, file.values));
      }
      const expanded = isScenePath(path) ? index.scene(path) : undefined;
      if (expanded)
        this.addScene(path, path === bundle.scene && preview ? needsOf(expanded, preview) : bakedNeedsOf(expanded));
      await pause?.();
    }
    for (const { name, components, carriedWhenNamed = [], carriedWhenWritten } of registry.features) {
      const isOnlyNamed = components.length === 0 && carriedWhenNamed.length > 0 && !carriedWhenWritten;
      const isClaimed = isOnlyNamed && carriedWhenNamed.every((each) => bundle.claimedNames?.includes(each));
      if (this.namedByGlobals.has(name) && !isClaimed) this.features.add(name);
    }
    this.addSheetsAsText();
  }

  /** The paths of the spreadsheets of some features, in order. */
  private sheetsOf(isWanted: (feature: string, isOnlyForScripts: boolean) => boolean): string[] {
    const { files, registry } = this.index.project;
    const suffixes = registry.features.flatMap(({ name, files: types = [] }) =>
      types.flatMap(({ suffix, spreadsheet }) =>
        spreadsheet && isWanted(name, spreadsheet.isOnlyForScripts ?? false) ? suffix : [],
      ),
    );
    return suffixes.length > 0 ? [...files.keys()].filter((path) => hasSuffix(path, suffixes)).sort() : [];
  }

  /** Code that reads a spreadsheet as a plain file gets its text, whatever it would mean as a table. */
  private addSheetsAsText(): void {
    const readsAny = this.code.some(({ readsAnyPath }) => readsAnyPath);
    const read = new Set(this.code.flatMap(({ readPaths }) => readPaths.map(rooted)));
    for (const path of this.sheetsOf(() => true)) {
      const file = this.index.project.files.get(path);
      if (file?.kind === 'text' && (read.has(path) || (readsAny && this.knownToCode.has(path))))
        this.bundle.texts[path] = file.text;
    }
  }

  /** Whether the game uses a spreadsheet only as a plain file, so that its faults as a table do not matter. */
  isOnlyText(path: string): boolean {
    const { registry } = this.index.project;
    const type = registry.fileType(path);
    if (!type?.spreadsheet?.isOnlyForScripts) return false;
    return !registry.features.some(({ name, files }) => files?.includes(type) && this.features.has(name));
  }

  /** The game carries these. Another scene is loaded as a world of its own, with its own assets, unless it is `spawned`. */
  private use(user: string, paths: Iterable<string>, spawned?: ReadonlySet<string>): void {
    const uses = new Set(this.bundle.uses[user]);
    for (const path of paths) {
      this.carried.add(path);
      if (!isWorld(path) || spawned?.has(path)) uses.add(path);
    }
    if (uses.size > 0) this.bundle.uses[user] = [...uses];
  }

  private followSettings(isWanted: (name: string) => boolean): string[] {
    const { project, settings } = this.index;
    const wanted = Object.fromEntries(Object.entries(settings).filter(([name]) => isWanted(name)));
    const paths = filesNamedIn(project.registry.settingsFields, wanted);
    this.use(SETTINGS_PATH, paths);
    return paths;
  }

  /** Takes along the file that the feature's setting names, if that is a file. */
  private switchOn({ switch: setting }: FeatureSchema): void {
    if (setting === undefined || this.switchedOn.has(setting)) return;
    this.switchedOn.add(setting);
    this.followSettings((name) => name === setting);
  }

  private addSheet(path: string): void {
    const { project } = this.index;
    const { values, mentions = [] } = analysisOf(project, path);
    if (values) this.bundle.data[path] = values;
    this.use(
      path,
      mentions.filter((each) => project.files.has(each)),
    );
  }

  private addText(path: string, source: string): void {
    const { bundle, features } = this;
    const { project } = this.index;
    const { analysis = analysisOf(project, path), modules = {} } = linkOf(project, path) ?? {};
    const { fields, mentions = [], componentTypes = [], compiled } = analysis;
    bundle.texts[path] = compiled ?? source;
    Object.assign(bundle.texts, modules);
    const ownCode = [
      path,
      ...Object.keys(modules).filter((each) => !isPackagePath(each) && !hasSuffix(each, ['.json'])),
    ];
    for (const { type } of componentTypes) {
      bundle.declaredTypes ??= {};
      bundle.declaredTypes[type.name] = { path, fields: withoutRules(type.fields), extension: type.extension };
    }
    if (fields) {
      bundle.declaredFields ??= {};
      bundle.declaredFields[path] = withoutRules(fields);
    }
    const added = (analysis.features ?? []).filter((name) => !features.has(name) && !this.namedByGlobals.has(name));
    this.use(
      SETTINGS_PATH,
      this.sheetsOf((name) => added.includes(name)),
    );
    for (const name of analysis.features ?? []) (analysis.claimedNames ? this.namedByGlobals : features).add(name);
    for (const name of analysis.claimedNames ?? []) bundle.claimedNames = [...new Set(bundle.claimedNames).add(name)];
    const needs = codeNeedsOf(
      ownCode.map((each) => bundle.texts[each]).join('\n'),
      analysis,
      project.registry.features,
    );
    this.code.push(needs);
    for (const feature of needs.written) features.add(feature.name);
    for (const feature of needs.imported) if (!feature.switch) features.add(feature.name);
    // Code that can add a component of a feature needs whatever turns that feature on.
    if (analysis.isDynamic) for (const feature of needs.named) this.switchOn(feature);
    const used = [...neededBy(project, path), ...mentions.map(rooted)].filter(
      (each) => fileAt(project, each) && each !== SETTINGS_PATH,
    );
    this.use(path, used);
    for (const each of used) this.knownToCode.add(each);
  }

  private addScene(path: string, needs: SceneNeeds): void {
    const { baked, types, named, spawned, handedToCode, merged, written } = needs;
    // A copy, since the build gives it a capacity.
    this.bundle.scenes[path] = { ...baked };
    for (const each of merged) this.merged.add(each);
    for (const each of handedToCode) this.knownToCode.add(each);
    for (const feature of this.index.project.registry.features) {
      const { carriedWhenWritten: pattern } = feature;
      if (pattern && [...written].some((text) => pattern.test(text))) this.features.add(feature.name);
      if (!feature.components.some(({ name }) => types.has(name))) continue;
      this.features.add(feature.name);
      this.switchOn(feature);
    }
    this.use(path, named, spawned);
  }
}
