// What the player has and has done. It is all in the store, so a save slot is a copy of that.

import { msg, scene, store, tables } from 'diorama';

declare module 'diorama' {
  interface GameMessages {
    /** To a talker: the hero speaks to it. */
    use: object;
    /** To an enemy: the sword has struck it from this direction, in degrees. */
    hit: { direction: number };
    /** To the HUD, which answers `said` after the last page. */
    say: { text: string };
    said: object;
    found: { item: string };
    offer_slots: object;
  }
}

export const HUD = 'overlay:/hud#hud';
export const FULL_HEALTH = 6;

export const countOf = (item: string): number => store.get(`item.${item}`, 0);
export const isDone = (deed: string): boolean => store.get(`done.${deed}`, false);
export const markDone = (deed: string): void => store.set(`done.${deed}`, true);

export function give(item: string): void {
  store.add(`item.${item}`, 1);
  msg.post(HUD, 'found', { item });
}

export function take(item: string, count: number): void {
  store.add(`item.${item}`, -count);
}

export function heal(amount: number): void {
  store.set('health', Math.min(FULL_HEALTH, store.get('health', 0) + amount));
}

/** A key of the places table. Saves hold that, so they outlive a scene that is moved or renamed. */
export function currentPlace(): string {
  return tables.rows('/tables/places.table.csv').find((place) => place.scene === scene.getCurrent())?.key ?? '';
}

/** To the fire at which the hero last rested. */
export function goToCamp(): void {
  const place = tables.get('/tables/places.table.csv', store.get('camp', ''));
  heal(FULL_HEALTH);
  if (place) scene.change(place.scene, { fade: 0.6, traveller: 'hero', entrance: 'camp' });
}
