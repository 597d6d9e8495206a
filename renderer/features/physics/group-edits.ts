import { type CollisionGroup, DEFAULT_GROUP } from '@diorama/engine/features/physics/group-settings';

type Groups = readonly CollisionGroup[];

/** The default group comes first, listed or not. */
export const groupRows = (groups: Groups): string[] => [...new Set([DEFAULT_GROUP, ...groups.map(({ name }) => name)])];

const unlisting = (group: CollisionGroup, name: string): CollisionGroup => ({
  ...group,
  ignores: group.ignores.filter((each) => each !== name),
});

export const withoutGroup = (groups: Groups, name: string): CollisionGroup[] =>
  groups.filter((group) => group.name !== name).map((group) => unlisting(group, name));

/** A pair that does not meet is stored once, with `b`. New groups go last, since a rename is known by its place. */
export function withMeeting(groups: Groups, a: string, b: string, meets: boolean): CollisionGroup[] {
  const cleared = groups.map((group) =>
    group.name === a ? unlisting(group, b) : group.name === b ? unlisting(group, a) : group,
  );
  if (meets) return cleared;
  const listed = cleared.some(({ name }) => name === b) ? cleared : [...cleared, { name: b, ignores: [] }];
  return listed.map((group) => (group.name === b ? { ...group, ignores: [...group.ignores, a] } : group));
}
