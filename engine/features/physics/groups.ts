// Rapier filters by 16 bits. The first groups of a scene get one each; the rest share the last, and a hook sorts those out.
import type { World } from '../../world/world';
import { ignoreEachOther } from './group-settings';
import { type CollisionObjectData, PHYSICS_SETTINGS } from './schema';
import { allows, PHYSICS } from './state';

const OWN_BITS = 15;
const SHARED_BIT = 1 << OWN_BITS;

type Filter = Pick<CollisionObjectData, 'group' | 'mask'>;

/** Whether their masks and the project's matrix let two collision objects meet. */
export function canCollide(world: World, a: Filter, b: Filter): boolean {
  const { collisionGroups } = world.game.settingsOf(PHYSICS_SETTINGS);
  return allows(a.mask, b.group) && allows(b.mask, a.group) && !ignoreEachOther(collisionGroups, a.group, b.group);
}

function bitOf(world: World, name: string): number {
  const { groups } = world.resource(PHYSICS);
  if (!groups.includes(name)) groups.push(name);
  return 1 << Math.min(groups.indexOf(name), OWN_BITS);
}

export const sharesBit = (world: World, group: string): boolean => bitOf(world, group) === SHARED_BIT;

export const hasSharedBit = (world: World): boolean => world.resource(PHYSICS).groups.length > OWN_BITS;

/** Rapier's `InteractionGroups`. Since both sides of a pair must agree, each need only leave out what its own group lists. */
export function interactionGroups(world: World, { group, mask }: Filter): number {
  const bitsOf = (names: readonly string[]): number => names.reduce((bits, name) => bits | bitOf(world, name), 0);
  const allowed = mask.length === 0 ? 0xffff : bitsOf(mask);
  const own = bitOf(world, group);
  const listed = world.game.settingsOf(PHYSICS_SETTINGS).collisionGroups.find(({ name }) => name === group);
  return ((own << 16) | (allowed & ~(bitsOf(listed?.ignores ?? []) & ~SHARED_BIT))) >>> 0;
}
