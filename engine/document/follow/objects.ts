// Follows objects and components that have another id, address or parent.

import { type JsonObject, jsonEqual } from '../../base/json';
import { rooted, SETTINGS_PATH } from '../../base/paths';
import { innerAddress, joinAddress, splitAddress } from '../model/ids';
import { BASE, rootOf } from '../model/prefab-contents';
import { mapRecordValues, type Place } from '../model/references';
import { type Rename, type Renaming, renameBy, reversed } from '../model/renaming';
import type { ObjectRecord } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { holdsField, mapRecords } from '../schema/field-walk';
import type { Field, Fields } from '../schema/fields';
import { rebaseValue } from '../schema/rebase';
import { type Appearances, InstanceFinder, mainSceneOf, sceneAt, within } from './instances';
import {
  mapRecordTargets,
  mapTargets,
  namesObject,
  renamingTargets,
  type TargetMapper,
  targetOf,
} from './object-fields';
import type { Rewriter, Warn } from './rewriter';
import { mapScriptStrings, staleNameWarning } from './script-strings';

type Of<Kind extends Renaming['kind']> = Extract<Renaming, { kind: Kind }>;

/** What differs between following ids and following a change of parent. */
interface Rules {
  scene: string;
  /** The fields that `targets` may change. */
  concerns(field: Field): boolean;
  targets(appearances: Appearances): TargetMapper;
  /** Changes what a record addresses inside its prefab, or inside its parent's. */
  overrides(path: string, record: ObjectRecord, appearances: Appearances): ObjectRecord;
}

function createRewriter(project: ProjectReader, rules: Rules, finder: InstanceFinder): Omit<Rewriter, 'text'> {
  const { registry } = project;
  const concerned = (fields: Fields = {}): string[] =>
    Object.keys(fields).filter((name) => holdsField(fields[name], rules.concerns));
  const isAffected = (path: string): boolean => finder.appearancesIn(path).ids.size > 0;
  const overridden = registry.componentTypes.flatMap(({ fields }) => concerned(fields).map((name) => `=${name}`));

  /** The component files that all of their users would change alike, each with how to do that. */
  const sharedFiles = new Map<string, (values: JsonObject) => JsonObject>();
  const scenes = [...project.files.keys()].filter((path) => sceneAt(project, path));
  for (const use of new Set(scenes.filter(isAffected).flatMap((path) => [...(sceneAt(project, path)?.uses() ?? [])]))) {
    const [file, fields] = [project.files.get(use), registry.fileType(use)?.fields ?? {}];
    if (file?.kind !== 'data' || concerned(fields).length === 0) continue;
    const mappers = scenes.flatMap((path) =>
      (sceneAt(project, path)?.recordsUsing([use]) ?? []).map(
        ({ id }) =>
          (values: JsonObject) =>
            mapTargets(fields, values, { file: path, object: id }, rules.targets(finder.appearancesIn(path))),
      ),
    );
    const [first, ...others] = mappers.map((map) => map(file.values));
    if (others.every((other) => jsonEqual(other, first))) sharedFiles.set(use, mappers[0]);
  }

  return {
    candidates(path, scene) {
      if (!isAffected(path)) return [];
      // A project's own types and scripts declare their own fields, so any record may hold an id.
      if (rules.concerns === namesObject) return [...scene.descendants()];
      const holders = [...scene.uses()].filter(
        (use) => concerned((registry.componentType(use) ?? registry.fileType(use))?.fields).length > 0,
      );
      return [...new Set([...scene.recordsUsing([...holders, ...overridden]), ...finder.instancesIn(path)])];
    },

    forScene(path, records) {
      const appearances = finder.appearancesIn(path, records);
      if (appearances.ids.size === 0) return (record) => record;
      const map = rules.targets(appearances);
      // The commands themselves keep the addresses in the renamed file right.
      return (record) =>
        mapRecordTargets(
          project,
          path,
          path === rules.scene ? record : rules.overrides(path, record, appearances),
          map,
          sharedFiles,
        );
    },

    data(path, values) {
      const { fields = {}, sceneOf } = registry.fileType(path) ?? {};
      if (!sceneOf) return sharedFiles.get(path)?.(values) ?? values;
      return mapRecords(fields, values, (inner, record) => {
        if (!Object.values(inner).some(rules.concerns)) return record;
        const scene = rooted(sceneOf(record, values, mainSceneOf(project)));
        return rules.targets(finder.appearancesIn(scene))(inner, record, { file: path });
      });
    },
  };
}

/** `rename` gets addresses in the record's file, and keeps their first key. */
function readdressed(record: ObjectRecord, rename: Rename): ObjectRecord {
  const inside = (holder: string, inner: string): string => {
    const renamed = rename(joinAddress(holder, inner));
    return renamed === undefined ? inner : innerAddress(holder, renamed);
  };
  const under = record.under && inside(record.parent ?? '', record.under);
  const entries = Object.entries(record.overrides ?? {});
  const moved = entries.map(([address, values]): [string, JsonObject] => [inside(record.key, address), values]);
  if (moved.every(([address], i) => address === entries[i][0]))
    return under === record.under ? record : { ...record, under };
  // An override that was left behind at the new address by something deleted gives way to the one that arrives.
  const arriving = moved.filter(([address], i) => address !== entries[i][0]);
  const sorted = [...new Map([...moved, ...arriving])].sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...record, under, overrides: Object.fromEntries(sorted) };
}

/** The scripts that run in the files where the renamed objects appear. */
function scriptsBeside(project: ProjectReader, finder: InstanceFinder): Set<string> {
  const uses = new Set(
    [...project.files.keys()].filter((path) => sceneAt(project, path) && finder.appearancesIn(path).ids.size > 0),
  );
  for (const use of uses) for (const inner of sceneAt(project, use)?.uses() ?? []) uses.add(inner);
  return uses;
}

/** Whether a string after this source is plainly a name from the settings. An enemy's collision group is often called what the enemy is. */
function isNameOfSettings({ files, registry }: ProjectReader, text: string, before: string): boolean {
  const settings = files.get(SETTINGS_PATH);
  const isInList = /[[{]\s*(?:["'][^"']*["']\s*,\s*)*$/.test(before.slice(-200));
  return (registry.fileType(SETTINGS_PATH)?.names ?? []).some(
    (set) =>
      settings?.kind === 'data' &&
      [...set.namesIn(settings.values).values()].includes(text) &&
      (isInList || set.isNameAfter?.(before)),
  );
}

/** How the ids in the scene at `path` have changed. Call it just after the renaming. */
export const renamerOf = (project: ProjectReader, { scene, ids }: Of<'objects'>, path: string): Rename =>
  within(new InstanceFinder(project, scene).appearancesIn(path).ids, renameBy(ids), rootOf(project, scene)?.id);

export function followObjects(project: ProjectReader, { scene, ids, addresses }: Of<'objects'>, warn: Warn): Rewriter {
  const finder = new InstanceFinder(project, scene);
  const scripts = scriptsBeside(project, finder);
  const root = rootOf(project, scene);
  // To other files, a variant's base is no level.
  const outward = (address: string): string => (address.startsWith(`${BASE}/`) ? innerAddress(BASE, address) : address);
  const readdress = renameBy(new Map(Array.from(addresses, ([from, to]) => [outward(from), outward(to)])));
  const rules: Rules = {
    scene,
    concerns: namesObject,
    targets: (appearances) =>
      renamingTargets(within(appearances.ids, renameBy(ids), root?.id), {
        back: within(appearances.ids, renameBy(reversed(ids))),
        refuse: (place, written) =>
          warn(
            place,
            `${place.file}: "${place.object}" names "${written}", which it cannot reach from where it is now. Point it at something else, or undo.`,
          ),
      }),
    overrides: (_path, record, appearances) => readdressed(record, within(appearances.addresses, readdress, root?.key)),
  };
  /** An address in code depends on where the script runs, so it is only pointed out. */
  const isMeantBy = (text: string, old: string): boolean => {
    const [object, component] = splitAddress(old);
    if (component !== undefined && text === `#${component}`) return true;
    const path = `/${text.replace(/^\w+:/, '')}/`.replace('#', '/#');
    return path.includes(`/${object}/${component === undefined ? '' : `#${component}/`}`) && !text.includes('.');
  };
  return {
    ...createRewriter(project, rules, finder),
    text: (path, source) =>
      scripts.has(path)
        ? mapScriptStrings(source, ({ text, line, offset }) => {
            const old = [...ids].find(([from, to]) => from !== to && isMeantBy(text, from))?.[0];
            if (old !== undefined && !isNameOfSettings(project, text, source.slice(0, offset)))
              warn({ file: path, line }, staleNameWarning(path, line, `"${old}"`));
            return text;
          })
        : source,
  };
}

export function followSpace(project: ProjectReader, { scene, id, address, change }: Of<'space'>, warn: Warn): Rewriter {
  const refuse = (place: Place): void =>
    warn(
      place,
      `${place.file} sets the transform of "${id}" in its old parent's space, which could not be converted. Check it.`,
    );
  const isMoved = (instances: ReadonlySet<string>, own: string, path = ''): boolean =>
    within(instances, (inner) => (inner === own ? inner : undefined))(path) !== undefined;
  const rules: Rules = {
    scene,
    concerns: (field) => 'rebase' in field,
    targets: (appearances) => (fields, stored, place) =>
      Object.entries(fields).reduce((record, [name, field]) => {
        if (!('rebase' in field) || !isMoved(appearances.ids, id, targetOf(fields, record, name, place.object)?.path))
          return record;
        const rebased = field.rebase?.(record, change);
        if (!rebased) refuse(place);
        return !rebased || jsonEqual(rebased, record) ? record : rebased;
      }, stored),
    overrides: (path, record, appearances) =>
      mapRecordValues(project, path, record, (values, site) => {
        if (!isMoved(appearances.addresses, address, site.address)) return values;
        const entries = Object.entries(values).map(([name, value = null]) => {
          const rebased = rebaseValue(name, value, change);
          if (rebased === undefined) refuse(site.place);
          return [name, rebased ?? value];
        });
        return jsonEqual(Object.fromEntries(entries), values) ? values : Object.fromEntries(entries);
      }),
  };
  return { ...createRewriter(project, rules, new InstanceFinder(project, scene)), text: (_path, source) => source };
}
