import { parseFieldPath } from '../../base/field-path';
import type { JsonObject } from '../../base/json';
import { hasSuffix, rooted, SETTINGS_PATH } from '../../base/paths';
import { type Finding, hasErrors, type Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { lineAt } from '../../base/text';
import { withoutConflicts } from '../model/conflict';
import { allComponentTypes, declaredTypes, findBuiltInType } from '../model/declared-types';
import type { ExpandedScene } from '../model/expanded-scene';
import type { Expansion, ResolvedComponent, ResolvedObject } from '../model/expansion';
import { splitFirst } from '../model/ids';
import { orphanedAddresses } from '../model/overrides';
import { pathIndexOf } from '../model/path-index';
import { BASE, baseIn } from '../model/prefab-contents';
import type { ProjectFile } from '../model/project-file';
import { pictureSizeOf } from '../model/project-file';
import { fileSuffixOf } from '../model/registry';
import { settingsOf } from '../model/settings';
import { analysisOf, fileAt, linkOf } from '../model/text-analysis';
import type { ProjectReader } from '../model/transaction';
import { iconFindings } from '../schema/export-settings';
import { checkValues } from '../schema/field-check';
import { liveData, type Reference, referencesIn } from '../schema/field-values';
import type { Fields } from '../schema/fields';
import { LAST_IMPORT_SUFFIX, offeredVersions } from '../schema/last-import';
import { OBJECT_FIELDS, type PictureSizes } from '../schema/schema';
import { hiddenFindings, isDissolved, mergeFindings } from './instancing-check';
import { strayKeys } from './key-check';

/** Each field's own check and then, if those pass, the rules across fields. References are not followed. */
export function validateValues(fields: Fields, values: JsonObject, validate?: (data: object) => Finding[]): Finding[] {
  const findings = checkValues(fields, values);
  return validate && !hasErrors(findings) ? [...findings, ...validate(liveData(fields, values))] : findings;
}

function missingFile({ files, registry }: ProjectReader, path: string, field: string): Finding[] {
  if (files.has(path) || registry.builtIns.has(path)) return [];
  const paths = pathIndexOf(files);
  const twin = paths.inAnyCase(path);
  if (twin === undefined) {
    const advice =
      didYouMean(path, [...paths.near(path), ...registry.builtIns.keys()]) || ' Restore it, or choose another file.';
    return [{ severity: 'error', field, message: `${path} does not exist.${advice}` }];
  }
  return [{ severity: 'error', field, message: `${path} does not exist. Paths are case-sensitive: write "${twin}".` }];
}

function twinTypes(project: ProjectReader, file: string): (Finding & { line: number })[] {
  return (analysisOf(project, file).componentTypes ?? []).flatMap(({ type, line }) => {
    const other = declaredTypes(project).find((declared) => declared.type.name === type.name && declared.type !== type);
    const owner = findBuiltInType(project, type.name) ? 'The engine' : other?.path;
    return owner
      ? { severity: 'error', line, message: `${owner} also has a component "${type.name}". Rename one of the two.` }
      : [];
  });
}

/** A string that is no path is common, and one that names a file but for its case is a slip that would leave the file out. */
function miscasedMentions(project: ProjectReader, file: string): (Finding & { line: number })[] {
  const { mentions = [], needs = [] } = analysisOf(project, file);
  const strays = [...new Set(mentions)].filter(
    (text) => !fileAt(project, rooted(text)) && !needs.some(({ paths }) => paths.includes(rooted(text))),
  );
  const source = project.files.get(file);
  if (strays.length === 0 || source?.kind !== 'text') return [];
  const paths = pathIndexOf(project.files);
  const twins = new Map(strays.toReversed().map((text) => [paths.inAnyCase(rooted(text)), text]));
  return [...twins].flatMap(([twin, text]) => {
    if (twin === undefined) return [];
    const message = `"${text}" names no file, so the game will not carry ${twin}. Paths are case-sensitive: write "${twin}".`;
    return { severity: 'warning', line: lineAt(source.text, Math.max(0, source.text.indexOf(text))), message };
  });
}

function checkText(project: ProjectReader, file: string): Problem[] {
  const { findings: all = [], needs = [] } = analysisOf(project, file);
  const findings = all.flatMap(({ waivedBy, ...finding }) =>
    waivedBy && Reflect.get(settingsOf(project), waivedBy) ? [] : finding,
  );
  const missing = needs
    .filter(({ paths }) => !paths.some((path) => fileAt(project, path)))
    .flatMap(({ paths, expected = paths[0], line }) =>
      missingFile(project, expected, '').map(({ severity, message }) => ({ severity, message, line })),
    );
  return [...findings, ...missing, ...miscasedMentions(project, file), ...twinTypes(project, file)].map((finding) => ({
    ...finding,
    file,
  }));
}

/** Problems with a file that is not a scene. */
export function checkFile(project: ProjectReader, path: string): Problem[] {
  const file = project.files.get(path);
  if (file?.kind === 'broken') return [file.problem];
  if (file?.kind === 'text') {
    const ofFeatures = project.registry.features.flatMap((each) => each.checkText?.(project, path, file.text) ?? []);
    return [...checkText(project, path), ...(linkOf(project, path)?.problems ?? []), ...ofFeatures];
  }
  const { fields, validate, sheets, hasWeakReferences } = project.registry.fileType(path) ?? {};
  if (file?.kind !== 'data' || !fields) return [];
  const { values, findings: conflicts } = withoutConflicts(file.values);
  const findings: Finding[] = [...conflicts, ...validateValues(fields, values, validate)];
  if (sheets && soundValues(project, path))
    findings.push(...sheets.check(file.values, (picture) => pictureSizeOf(project.files.get(picture))));
  const withDefaults = path === SETTINGS_PATH ? { mainScene: fields.mainScene.default, ...file.values } : file.values;
  if (hasSuffix(path, [LAST_IMPORT_SUFFIX]) && soundValues(project, path))
    findings.push(...offeredVersions(values, (each) => project.files.has(each)));
  for (const { kind, target, field } of hasWeakReferences ? [] : referencesIn(fields, withDefaults)) {
    if (kind === 'asset') findings.push(...missingFile(project, target, field));
  }
  if (path === SETTINGS_PATH && typeof values.icon === 'string')
    findings.push(...iconFindings(values.icon, pictureSizeOf(project.files.get(rooted(values.icon)))));
  if (withDefaults.mainScene === '' && path === SETTINGS_PATH) {
    findings.push({ severity: 'error', field: 'mainScene', message: 'mainScene is empty. Choose the first scene.' });
  }
  return findings.map((finding) => ({ ...finding, file: path }));
}

/** A file's record is replaced at each edit, so these never go stale. */
const soundFiles = new WeakMap<ProjectFile, boolean>();

/** The stored values of a data file, if each passes its field's own check. */
export function soundValues(project: ProjectReader, path: string): JsonObject | undefined {
  const file = fileAt(project, path);
  if (file?.kind !== 'data') return undefined;
  if (!soundFiles.has(file))
    soundFiles.set(file, !hasErrors(checkValues(project.registry.fileType(path)?.fields ?? {}, file.values)));
  return soundFiles.get(file) ? file.values : undefined;
}

export interface ObjectReport {
  problems: Problem[];
  /** What it refers to: project paths, and `#id` for an object. The report is stale once one of them changes. */
  dependencies: Set<string>;
}

export const objectDependency = (id: string): string => `#${splitFirst(id)[0]}`;

function unknownTypeFindings(project: ProjectReader, { record }: ResolvedComponent): Finding[] {
  const names = allComponentTypes(project).map(({ name }) => name);
  const [field, message] =
    record.type === undefined
      ? ['file', `${record.file} is not a kind of file that a component uses, so it is kept but has no effect.`]
      : ['type', `Unknown component type "${record.type}" is kept but has no effect.${didYouMean(record.type, names)}`];
  return [{ severity: 'warning', field, message }];
}

/** What is wrong with values that come from elsewhere is reported there, once. */
function isOwnFinding({ own, inherited }: ResolvedComponent, { field = '' }: Finding): boolean {
  const name = String(parseFieldPath(field)[0]);
  return Object.hasOwn(own, name) || !Object.hasOwn(inherited, name);
}

function orphanedOverrides(expansion: Expansion): Finding[] {
  return orphanedAddresses(expansion).map((address) => ({
    severity: 'warning',
    field: 'overrides',
    message: `The prefab has no "${address}" any more. Its overrides are kept, and apply again if it comes back.`,
  }));
}

/** Problems with one of a scene's own objects, and with what it overrides in its prefab. */
export function checkObject(scene: ExpandedScene, expansion: Expansion): ObjectReport {
  const { project, path: file } = scene;
  const report: ObjectReport = { problems: [], dependencies: new Set() };
  const [root] = expansion.objects;

  const add = (findings: Finding[], object: ResolvedObject, component?: string): void => {
    for (const finding of findings) {
      report.problems.push({
        ...finding,
        file,
        object: object.id.slice(1),
        ...(component !== undefined && { component }),
      });
    }
  };
  const follow = ({ kind, target, field }: Reference): Finding[] => {
    report.dependencies.add(kind === 'asset' ? target : objectDependency(target));
    if (kind === 'asset') return missingFile(project, target, field);
    if (baseIn(scene.scene)) report.dependencies.add(objectDependency(BASE));
    const object = scene.byId(target);
    if (object && isDissolved(object)) {
      const message = `${field} names "${target.slice(1)}", a flat instance, which is no object in the game. Choose an object inside it.`;
      return [{ severity: 'warning', field, message }];
    }
    if (object || (scene.isTooLarge && splitFirst(target)[1] !== undefined)) return [];
    const advice = didYouMean(target.slice(1), scene.scene.ids()) || ' Choose another, or clear the field.';
    return [
      { severity: 'error', field, message: `${field} names "${target.slice(1)}", which is not in the scene.${advice}` },
    ];
  };
  const readLinked = (path: string): JsonObject | undefined => {
    report.dependencies.add(path);
    return soundValues(project, path);
  };
  const sizeOf: PictureSizes = (path) => {
    report.dependencies.add(path);
    return pictureSizeOf(project.files.get(path));
  };
  const checkComponent = (component: ResolvedComponent): Finding[] => {
    const { type, record, values, isOwn: isInScene } = component;
    if (!isInScene && Object.keys(component.own).length === 0) return [];
    const absent =
      isInScene && record.file !== undefined
        ? follow({ kind: 'asset', target: rooted(record.file), field: 'file' })
        : [];
    if (absent.length > 0) return absent;
    if (!type) return isInScene ? unknownTypeFindings(project, component) : [];
    if (record.file !== undefined && project.registry.componentTypeForFile(record.file)?.name !== type.name) {
      return [{ severity: 'error', field: 'file', message: `A ${type.name} file must end in ${fileSuffixOf(type)}.` }];
    }
    const references = referencesIn(type.fields, values);
    const findings = validateValues(type.storedFields, values, type.validate);
    const hasLinks = !hasErrors(findings) && references.some(({ target }) => fileAt(project, target)?.kind === 'data');
    return [
      ...findings.filter((finding) => isOwnFinding(component, finding)),
      ...((hasLinks && type.validateLinks?.(liveData(type.fields, values), readLinked, sizeOf)) || []),
      ...strayKeys(project, type.fields, component.own, report.dependencies),
      // A component file cannot check the objects that it names, so those are checked wherever it is used.
      ...references.filter((reference) => reference.kind === 'object').flatMap(follow),
      ...referencesIn(type.fields, component.own)
        .filter((reference) => reference.kind === 'asset')
        .flatMap(follow),
    ];
  };

  for (const object of expansion.objects) {
    add(
      [...checkValues(OBJECT_FIELDS, object.own), ...referencesIn(OBJECT_FIELDS, object.own).flatMap(follow)],
      object,
    );
    for (const component of object.components) add(checkComponent(component), object, component.id);
    if (object.removed) add(hiddenFindings(object), object);
  }
  add(mergeFindings(expansion), root);
  if (expansion.fault) add([{ severity: 'error', field: 'prefab', message: expansion.fault }], root);
  else if (root.record.overrides && !scene.isTooLarge && [...expansion.files].every((path) => project.files.has(path)))
    add(orphanedOverrides(expansion), root);
  if (root.record.under !== undefined && root.parent !== null) {
    const instance = scene.get(splitFirst(root.parent)[0]);
    report.dependencies.add(objectDependency(instance?.id ?? ''));
    const message = `The prefab has no "${root.record.under}" any more, so this object hangs from the instance itself.`;
    if (!scene.get(root.parent) && !scene.isTooLarge) add([{ severity: 'warning', field: 'under', message }], root);
  }
  return report;
}
