import { hasSuffix, SETTINGS_PATH } from '../../base/paths';
import { exportFindings } from '../schema/export-settings';
import type { Fields } from '../schema/fields';
import { LAST_IMPORT_FILE_TYPE } from '../schema/last-import';
import { REPLAY_FILE_TYPE } from '../schema/replay';
import type { AssetType, ComponentType, FileType } from '../schema/schema';
import { CORE_SETTINGS, type Settings } from '../schema/settings';
import type { FeatureSchema } from './feature-schema';
import type { ProjectFile } from './project-file';

export function fileSuffixOf(type: ComponentType): string {
  return type.file?.suffix ?? `.${type.name}.json`;
}

function componentFileType(type: ComponentType): FileType {
  const { label, icon, fields, validate, names } = type;
  const template = type.file?.template ?? {};
  const common = { suffix: fileSuffixOf(type), label, icon, template };
  return typeof template === 'string'
    ? { ...common, analyze: type.file?.analyze }
    : { ...common, fields, validate, names };
}

/** Everything that a set of features adds to documents, looked up by name or by path. */
export class Registry {
  readonly features: readonly FeatureSchema[];
  readonly componentTypes: readonly ComponentType[];
  readonly fileTypes: readonly FileType[];
  readonly settingsFields: Fields;
  readonly builtIns = new Map<string, ProjectFile>();
  private readonly assetTypes: readonly AssetType[];
  private readonly lowerSuffixes: string[];
  private readonly settingsType: FileType;
  private readonly typesByName: Map<string, ComponentType>;
  private readonly givingWay = new Map<string, FeatureSchema>();

  constructor(features: readonly FeatureSchema[]) {
    this.features = features;
    this.componentTypes = features.flatMap((feature) => feature.components);
    this.assetTypes = features.flatMap(({ assets = [] }) => assets);
    this.typesByName = new Map(this.componentTypes.map((type) => [type.name, type]));
    for (const feature of features)
      for (const { name } of feature.givesWay ? feature.components : []) this.givingWay.set(name, feature);
    this.fileTypes = [
      REPLAY_FILE_TYPE,
      LAST_IMPORT_FILE_TYPE,
      ...features.flatMap((feature) => feature.files ?? []),
      ...this.componentTypes.filter(({ onlyIn }) => !onlyIn).map(componentFileType),
    ];
    this.lowerSuffixes = this.fileTypes.map(({ suffix }) => suffix.toLowerCase());
    this.settingsFields = Object.assign({}, CORE_SETTINGS, ...features.map((feature) => feature.settings));
    for (const [path, content] of features.flatMap(({ builtIns = {} }) => Object.entries(builtIns)))
      this.builtIns.set(
        path,
        typeof content === 'string' ? { kind: 'text', text: content } : { kind: 'data', values: content },
      );
    this.settingsType = {
      suffix: SETTINGS_PATH,
      label: 'Project settings',
      icon: 'settings',
      fields: this.settingsFields,
      names: features.flatMap(({ settingNames = [] }) => settingNames),
      validate: (data) => [
        ...exportFindings(data as Settings),
        ...features.flatMap((feature) => feature.validateSettings?.(data) ?? []),
      ],
    };
  }

  componentType(name: string): ComponentType | undefined {
    return this.typesByName.get(name);
  }

  /** The feature of a type, if that `givesWay`. */
  featureGivingWay(typeName: string): FeatureSchema | undefined {
    return this.givingWay.get(typeName);
  }

  /** The type of a component that refers to this file. */
  componentTypeForFile(path: string): ComponentType | undefined {
    return this.componentTypes.find((type) => hasSuffix(path, [fileSuffixOf(type)]));
  }

  fileType(path: string): FileType | undefined {
    if (path === SETTINGS_PATH) return this.settingsType;
    const lower = path.toLowerCase();
    return this.fileTypes[this.lowerSuffixes.findIndex((suffix) => lower.endsWith(suffix))];
  }

  assetType(path: string): AssetType | undefined {
    return this.assetTypes.find(({ suffixes }) => hasSuffix(path, suffixes));
  }

  featureOf(type: ComponentType): FeatureSchema | undefined {
    return this.features.find((feature) => feature.components.includes(type));
  }
}
