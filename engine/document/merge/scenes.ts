import { type JsonObject, jsonEqual, own } from '../../base/json';
import { hasErrors } from '../../base/problem';
import { validateValues } from '../checks/validation';
import type { Conflict, Step } from '../model/conflict';
import { typeOfRecord } from '../model/expansion';
import type { Scene } from '../model/scene';
import { OBJECT_FIELDS } from '../schema/schema';
import { withCommonKeys } from './identity';
import { mergeOrder } from './order';
import {
  componentOf,
  findCycle,
  type Node,
  nodeOf,
  type Part,
  type Setting,
  sceneOf,
  targetsOf,
  tokensOf,
  withFreeIds,
} from './tree';
import { addConflict, clash, clashWithDeletion, mapThree, mergeRecord, type Place, type Three } from './values';

const byKey = <T extends Part>(parts: readonly T[]): Map<string, T> => new Map(parts.map((part) => [part.key, part]));
const stepTo = (key: string): Step => ({ by: 'key', is: key });

/** One merge of three versions of a scene or a prefab. */
class SceneMerge {
  private readonly setting: Setting;
  private readonly conflicts: Conflict[];
  private readonly sides: Map<string, Node>[];
  private readonly merged = new Map<string, Node>();

  constructor(setting: Setting, scenes: Three<Scene>, conflicts: Conflict[]) {
    this.setting = setting;
    this.conflicts = conflicts;
    const records = withCommonKeys(mapThree(scenes, (scene) => [...scene.descendants()]));
    this.sides = records.map((side) => {
      // A reference that a side has left dangling still means the object that it meant in the base.
      const tokens = tokensOf([...records[0], ...side]);
      return byKey(side.map((record) => nodeOf(setting, record, tokens)));
    });
  }

  run(extras: JsonObject): Scene {
    const [base, ours, theirs] = this.sides;
    for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
      const [was, mine, yours] = [base.get(key), ours.get(key), theirs.get(key)];
      if (mine && yours) this.merged.set(key, this.mergeObject(was ?? mine, mine, yours));
      else if (!was) this.merged.set(key, (mine ?? yours) as Node);
      else if (!jsonEqual(was, mine ?? yours)) this.restore(key, 'edited');
    }
    this.breakCycles();
    // A map's loop also visits what is restored during it.
    for (const node of this.merged.values()) this.restoreWhatIsNeeded(node);
    const nodes = withFreeIds(this.inOrder(), ({ key, id }) => ours.get(key)?.id === id);
    return sceneOf(this.setting, nodes, extras, [...base.values()]);
  }

  private placeOf({ key, id }: Part): Place {
    return { at: ['objects', stepTo(key)], owner: id, path: '', object: id, conflicts: this.conflicts };
  }

  private mergeObject(was: Node, mine: Node, yours: Node): Node {
    if (jsonEqual(was, yours)) return mine;
    if (jsonEqual(was, mine)) return yours;
    const place = this.placeOf(mine.id === was.id ? yours : mine);
    const [base, ours, theirs] = [was, mine, yours].map(({ components: _, ...rest }) => rest);
    const values = mergeRecord([base, ours, theirs], place, (name) => own(OBJECT_FIELDS, name));
    return {
      ...values,
      components: this.mergeComponents(
        [was, mine, yours].map(({ components }) => byKey(components)),
        place,
      ),
    } as Node;
  }

  private mergeComponents([base, ours, theirs]: Map<string, Part>[], owner: Place): Part[] {
    const merged = new Map<string, Part>();
    for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
      const [was, mine, yours] = [base.get(key), ours.get(key), theirs.get(key)];
      const kept = (mine ?? yours) as Part;
      const place = { ...owner, at: [...owner.at, 'components', stepTo(key)], owner: `${owner.owner}#${kept.id}` };
      if (was && !(mine && yours)) {
        if (jsonEqual(was, kept)) continue;
        clashWithDeletion(place, !mine, 'edited');
      }
      merged.set(key, mine && yours ? this.mergeComponent([was ?? mine, mine, yours], place) : kept);
    }
    const order = mergeOrder([...base.keys()], [...ours.keys()], [...theirs.keys()], new Set(merged.keys()));
    return withFreeIds(
      order.map((key) => merged.get(key) as Part),
      ({ key, id }) => ours.get(key)?.id === id,
    );
  }

  /** Two edits that are each sound can break a rule together, such as a minimum that passes its maximum. */
  private mergeComponent(sides: Three<Part>, place: Place): Part {
    const [was, mine, yours] = sides;
    if (jsonEqual(was, yours) || jsonEqual(was, mine)) return jsonEqual(was, yours) ? mine : yours;
    const typeOf = (part: Part): ReturnType<typeof typeOfRecord> =>
      typeOfRecord(this.setting.project, componentOf(part));
    const isSound = (part: Part): boolean =>
      !hasErrors(validateValues(typeOf(part)?.storedFields ?? {}, componentOf(part).values, typeOf(part)?.validate));
    const found: Conflict[] = [];
    const merged = mergeRecord(sides, { ...place, conflicts: found }, (name) =>
      own(typeOf(mine)?.storedFields, name),
    ) as Part;
    if (mine.type !== yours.type || (!isSound(merged) && isSound(mine) && isSound(yours)))
      return clash(place, mine, yours) as Part;
    for (const conflict of found) this.conflicts.push(conflict);
    return merged;
  }

  /** Brings back an object that one side has deleted, and that the other still has a use for. */
  private restore(key: string, reason: string): void {
    const [, ours, theirs] = this.sides;
    const node = ours.get(key) ?? theirs.get(key);
    if (!node || this.merged.has(key)) return;
    this.merged.set(key, node);
    clashWithDeletion(this.placeOf(node), !ours.has(key), reason);
  }

  private restoreWhatIsNeeded(node: Node): void {
    if (node.parent !== undefined) this.restore(node.parent, `holds ${node.id}`);
    for (const target of targetsOf(this.setting, node)) {
      if (this.merged.has(target)) continue;
      // Unless whoever deleted it has left this very reference behind, which is then a fault of theirs alone.
      const deleter = this.sides
        .slice(1)
        .find((side) => !side.has(target))
        ?.get(node.key);
      if (!deleter || !targetsOf(this.setting, deleter).includes(target)) this.restore(target, `used by ${node.id}`);
    }
  }

  /** The file gets our parents for a whole loop, and the conflict holds theirs. */
  private breakCycles(): void {
    const [, ours, theirs] = this.sides;
    for (let cycle = findCycle(this.merged); cycle; cycle = findCycle(this.merged)) {
      const nodes = cycle.map((key) => this.merged.get(key) as Node);
      const parentIn = (side: Map<string, Node>, node: Node): string | undefined => side.get(node.key)?.parent;
      const describe = (side: Map<string, Node>): string =>
        nodes
          .map(
            (node) =>
              `${node.id} ${parentIn(side, node) === undefined ? 'at the top' : `under ${side.get(parentIn(side, node) ?? '')?.id}`}`,
          )
          .join(', ');
      const edits = nodes.flatMap((node) =>
        ['parent', 'under'].map((name) => ({
          at: ['objects', stepTo(node.key), name],
          value: theirs.get(node.key)?.[name],
        })),
      );
      const place = {
        ...this.placeOf(nodes[0]),
        owner: `the parents of ${nodes.map(({ id }) => id).join(' and ')}, which would form a cycle`,
      };
      addConflict(place, { says: describe(ours), edits: [] }, { says: describe(theirs), edits });
      for (const node of nodes)
        this.merged.set(node.key, { ...node, parent: parentIn(ours, node), under: ours.get(node.key)?.under });
    }
  }

  /** Each set of siblings is ordered on its own. */
  private inOrder(): Node[] {
    const childrenIn = (nodes: Map<string, Node>): Map<string | undefined, string[]> => {
      const children = new Map<string | undefined, string[]>();
      for (const { key, parent } of nodes.values()) children.get(parent)?.push(key) ?? children.set(parent, [key]);
      return children;
    };
    const [base, ours, theirs] = this.sides.map(childrenIn);
    return [...childrenIn(this.merged)].flatMap(([parent, keys]) =>
      mergeOrder(base.get(parent) ?? [], ours.get(parent) ?? [], theirs.get(parent) ?? [], new Set(keys)).map(
        (key) => this.merged.get(key) as Node,
      ),
    );
  }
}

/** Adds what cannot be merged to `conflicts`. */
export function mergeScenes(setting: Setting, scenes: Three<Scene>, extras: JsonObject, conflicts: Conflict[]): Scene {
  return new SceneMerge(setting, scenes, conflicts).run(extras);
}
