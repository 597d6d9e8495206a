import { own } from '../../base/json';
import { AFFINE_LENGTH } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { BakedScene } from '../../world/bundle';
import type { Component } from '../../world/component';
import type { TypeKey } from '../../world/components';
import { indexOf } from '../../world/entity';
import { NONE } from '../../world/hierarchy';
import type { World } from '../../world/world';
import { type SortPointData, sortPointType, ySortType } from './schema';

/** What is sorted as one: an object alone, a prefab instance, or an object with a sort point and all beneath it. */
export interface Member {
  /** The entity index of the outermost object with a Y-sort above it. */
  group: number;
  /** The entity index of the object whose height counts. */
  anchor: number;
  point: Component<SortPointData> | undefined;
  /** For a prefab instance, its flat id and a slash. */
  prefix?: string;
}

function enabledOn<Data extends object>(world: World, index: number, type: TypeKey<Data>): Component<Data> | undefined {
  const found = world.state.objects.components[index].find((each) => each.enabled && each.type === type.name);
  return found as Component<Data> | undefined;
}

const idsByScene = new WeakMap<BakedScene, Set<string>>();

/** Undefined for a world that plays no scene of a game, as in the editor's viewport. */
function idsInFile({ game, options }: World): Set<string> | undefined {
  const scene = own(game.bundle.scenes, options.path);
  if (scene && !idsByScene.has(scene)) idsByScene.set(scene, new Set(scene.objects.map(({ id }) => id)));
  return scene && idsByScene.get(scene);
}

function memberAt(world: World, index: number, group: number): Member {
  const { hierarchy, ids, components } = world.state.objects;
  const member = { group, anchor: index, point: enabledOn(world, index, sortPointType) };
  if (member.point || hierarchy.firstChild[index] === NONE) return member;
  const prefix = `${ids[index]}/`;
  const tops: number[] = [];
  for (let at = hierarchy.first(index); at !== NONE; at = hierarchy.nextSibling[at])
    if (ids[at].startsWith(prefix)) tops.push(at);
  if (tops.length === 0) return member;
  // The one top object of a prefab is what its scripts and its body move, while the instance stays behind.
  return { ...member, prefix, anchor: tops.length === 1 && components[index].length === 0 ? tops[0] : index };
}

/** The entity index of the object whose Y-sort takes in what is spawned, or `NONE`. */
export function adopterOf(world: World): number {
  const adopter = world.components.all(ySortType).find(({ enabled, data }) => enabled && data.includesSpawned);
  let outermost = NONE;
  for (let at = adopter ? indexOf(adopter.entity) : NONE; at !== NONE; at = world.state.objects.hierarchy.parent[at])
    if (enabledOn(world, at, ySortType)) outermost = at;
  return outermost;
}

/** By entity index, the member that each sorted object is a part of. It costs one walk through the outline. */
export function membersOf(world: World): (Member | undefined)[] {
  const { hierarchy, ids, capacity } = world.state.objects;
  const members = new Array<Member | undefined>(capacity).fill(undefined);
  /** For each object: the group that its children are in, and the member that they are a part of. */
  const groups = new Int32Array(capacity);
  const wholes = members.slice();
  const [adopter, inFile] = [adopterOf(world), idsInFile(world)];
  for (let at = hierarchy.first(NONE); at !== NONE; at = hierarchy.next(at)) {
    const parent = hierarchy.parent[at];
    const group = parent !== NONE ? groups[parent] : inFile?.has(ids[at]) === false ? adopter : NONE;
    const whole = parent === NONE ? undefined : wholes[parent];
    const member = whole ?? (group === NONE ? undefined : memberAt(world, at, group));
    // The sort point of a prefab may be on any of its own objects, but not on those of a prefab inside it.
    if (whole?.prefix && !whole.point && ids[at].lastIndexOf('/') === whole.prefix.length - 1) {
      whole.point = enabledOn(world, at, sortPointType);
      if (whole.point) whole.anchor = at;
    }
    members[at] = member;
    // A Y-sort within another sorts its descendants among those of the outer one.
    const sorts = enabledOn(world, at, ySortType) !== undefined;
    groups[at] = group === NONE && sorts ? at : group;
    wholes[at] = !sorts && (member?.point || member?.prefix) ? member : undefined;
  }
  return members;
}

/** The world y that a member is sorted by, at `alpha` of the way through the last step. Flush the transforms first. */
export function heightOf({ transforms }: World, { anchor, point }: Member, alpha: number): number {
  const { origins, previousOrigins, movedIn, teleportedIn, step, matrices } = transforms;
  const at = anchor * 3 + 1;
  const isSliding = movedIn[anchor] === step && teleportedIn[anchor] !== step;
  const y = isSliding ? previousOrigins[at] + (origins[at] - previousOrigins[at]) * alpha : origins[at];
  if (!point) return y;
  // The point keeps below a thing that spins, and grows with it.
  return y + point.data.offset * hypot(matrices[anchor * AFFINE_LENGTH + 3], matrices[anchor * AFFINE_LENGTH + 4]);
}
