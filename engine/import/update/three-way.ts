import { SETTINGS_PATH } from '../../base/paths';
import type { Problem } from '../../base/problem';
import type { Command } from '../../document/commands/command';
import { readFile } from '../../document/io/project-file';
import { isOpaque, type ProjectFile } from '../../document/model/project-file';
import type { ProjectReader } from '../../document/model/transaction';
import { isOpenOffer } from '../../document/schema/last-import';
import type { Converted } from '../run';
import { alignKeys } from './keys';
import type { Pair } from './match';
import { isMergeable, mergeDocument, openConflicts } from './merge-document';
import { alignNames } from './names';
import type { Outcome } from './outcome';
import { alignShifts } from './shifts';
import { dataIn, fileOf, moved, type Side, type Sides, saySame, withSide } from './sides';
import { alignTileMaps } from './tile-maps';
import { alignTileSets, sharePins, type TileContext } from './tile-sets';

/** One source with its files. */
export interface Part {
  converted: Converted;
  pairs: Pair[];
}

/** An asset of the project, or a document that does not load. */
export type Opaque = { bytes: Uint8Array; hash: string };

interface Settled {
  outcome: Outcome;
  /** What the project is to have, unless that is the source's own bytes. */
  file?: ProjectFile;
  takesBytes?: boolean;
  /** The source's version is put beside the project's, since the two cannot be merged. */
  isOffered?: boolean;
}

/** One pass over the three sides, with the paths that `placeFiles` has given. */
export class Merge {
  readonly warnings: Problem[] = [];
  readonly settled = new Map<Pair, Settled>();
  readonly edited = new Set<Pair>();
  readonly sides: Sides = { base: new Map(), ours: new Map(), theirs: new Map() };
  /** The project's files once they have been moved, before anything is merged into them. */
  readonly present: Side;
  /** The source's files, as the records keep them. */
  readonly recorded: Side;
  readonly renamings: Command[];
  private readonly opaque: ReadonlyMap<string, Opaque>;

  constructor(project: ProjectReader, parts: Part[], opaque: ReadonlyMap<string, Opaque>) {
    this.opaque = opaque;
    const { registry } = project;
    const { sides } = this;
    const pairs = parts.flatMap((part) => part.pairs);
    const here = pairs.flatMap(({ current, path }) => (current ? [[current, path] as const] : []));
    const files = new Map(here.map(([current]) => [current, project.files.get(current) as ProjectFile]));
    const lost = pairs.flatMap(({ last, current, path }) => (last && !current ? [[last.file, path] as const] : []));
    this.present = moved(project, files, new Map([...lost, ...here]));
    // A move outside Diorama has left references to the old paths behind.
    const stale = pairs.flatMap(({ last: { importedAt } = {}, current, path }) =>
      current && importedAt && !project.files.has(importedAt) && !this.present.has(importedAt)
        ? [[importedAt, path] as const]
        : [],
    );
    sides.ours = moved(project, this.present, new Map(stale));
    for (const part of parts) this.addSides(project, part.pairs);

    sharePins(registry, sides);
    for (const pair of pairs) if (this.isEdited(pair)) this.edited.add(pair);
    const byPath = new Map(pairs.filter(({ fresh }) => fresh).map((pair) => [pair.path, pair]));
    const currentPaths = new Map(here.map(([current, path]) => [path, current]));
    const scripted = new Set(
      parts.flatMap((part) => (part.converted.isProject ? part.pairs.map(({ path }) => path) : [])),
    );
    const context: TileContext = {
      registry,
      sides,
      pictureOf: (side, path) =>
        (side === 'theirs' ? byPath.get(path)?.fresh : opaque.get(currentPaths.get(path) ?? ''))?.bytes,
      keepsSourceNumbers: (path) => scripted.has(path),
      warn: (file, message) => this.warnings.push({ severity: 'warning', file, message }),
    };
    const maps = here.length > 0 ? alignTileMaps(context, alignTileSets(context)) : [];
    for (const pair of byPath.values()) alignKeys(sides, pair);
    this.recorded = new Map(sides.theirs);
    for (const [path, values] of maps) this.recorded.set(path, { kind: 'data', values });
    this.renamings = alignNames(project, sides);
    alignShifts(context, (path) => this.edited.has(byPath.get(path) as Pair));

    const reader = withSide(project, new Map([...sides.theirs, ...sides.ours]));
    // A project that no import made has nothing in common with one that does.
    const settings = dataIn(sides.ours, SETTINGS_PATH);
    const isForeign = settings?.defoldRules !== true && byPath.get(SETTINGS_PATH)?.last === undefined;
    for (const pair of byPath.values())
      this.settled.set(pair, this.settle(reader, pair, isForeign && scripted.has(pair.path)));
  }

  private addSides(project: ProjectReader, pairs: Pair[]): void {
    const { registry } = project;
    const [base, theirs]: Side[] = [new Map(), new Map()];
    const [oldPaths, freshPaths] = [new Map<string, string>(), new Map<string, string>()];
    for (const { last, fresh, path } of pairs) {
      const [at, was] = [last?.importedAt || last?.file, fileOf(registry, path, last?.content)];
      if (at) oldPaths.set(at, path);
      if (at && was) base.set(at, was);
      if (!fresh) continue;
      freshPaths.set(fresh.path, path);
      theirs.set(fresh.path, readFile(registry, fresh).file);
    }
    for (const [path, file] of moved(project, base, oldPaths)) this.sides.base.set(path, file);
    for (const [path, file] of moved(project, theirs, freshPaths)) this.sides.theirs.set(path, file);
  }

  /** A file with no record counts as edited. */
  private isEdited({ current, path, last }: Pair): boolean {
    if (!current) return false;
    const bytes = this.opaque.get(current);
    return bytes ? bytes.hash !== last?.hash : !saySame(this.sides.base.get(path), this.sides.ours.get(path));
  }

  private settle(project: ProjectReader, pair: Pair, replaces: boolean): Settled {
    const { path, current, last, fresh } = pair;
    const [base, ours, theirs] = [this.sides.base, this.sides.ours, this.sides.theirs].map((side) => side.get(path));
    const taken = isOpaque(theirs) ? { takesBytes: true } : { file: theirs };
    if (!current) return { outcome: last ? 'leftOut' : 'added', ...taken };
    const mine = isOpaque(ours) ? {} : { file: ours };
    const isSame = isOpaque(ours) ? this.opaque.get(current)?.hash === fresh?.hash : saySame(ours, theirs);
    const isRewritten = current !== path || !saySame(ours, this.present.get(path));
    if (isSame) return { outcome: isRewritten ? 'updated' : 'unchanged', ...mine };
    if (!this.edited.has(pair)) return { outcome: 'updated', ...taken };
    if (replaces) return { outcome: 'replaced', ...taken };
    const isChanged = base ? !saySame(base, theirs) : last?.hash !== fresh?.hash;
    const isOpen = isOpenOffer(last?.offered, (each) => project.files.has(each));
    if (!isChanged) {
      const outcome = isOpen || openConflicts(ours) > 0 ? 'conflict' : isRewritten ? 'merged' : 'kept';
      return { outcome, ...mine };
    }
    if (!isMergeable(ours) || !isMergeable(theirs)) return { outcome: 'conflict', ...mine, isOffered: true };
    const file = mergeDocument({ project, path }, base, ours, theirs);
    return { outcome: openConflicts(file) > 0 ? 'conflict' : 'merged', file };
  }
}

/** The project with the merge's results in it. With `withDeleted`, also with what the user has deleted. */
export function resultOf(project: ProjectReader, { settled, sides }: Merge, withDeleted = false): ProjectReader {
  const side: Side = new Map(sides.ours);
  for (const [{ path }, { outcome, file }] of settled)
    if (file && (withDeleted || outcome !== 'leftOut')) side.set(path, file);
  return withSide(project, side);
}
