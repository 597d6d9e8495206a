// A game meets the outside through one `Platform`. All that comes in by it is recorded, and a headless run has fixed answers.

import { type Json, own } from '../base/json';
import { FIXED_DATE, type Launch } from '../document/schema/launch';
import type { Game } from './game';

/** What a game asks of its host. If anything comes of it, the game hears of that as an `InputEvent`. */
export type PlatformRequest =
  | { type: 'link'; url: string }
  | { type: 'fullScreen'; isWanted: boolean }
  | { type: 'quit' }
  | { type: 'service'; id: number; name: string; argument: Json };

export interface Platform
  extends Required<Pick<Launch, 'exactRandomseed' | 'languages' | 'date' | 'utcOffset' | 'system' | 'services'>> {
  /** Keeps a slot for later plays, or without `text` deletes it. `count` numbers the play's saves from 1. Returns why it could not. */
  store(name: string, text: string | undefined, count: number): string | undefined;
  request(request: PlatformRequest): void;
}

/** One that answers as it did in a recorded play, and does nothing to the outside. */
export function recordedPlatform({
  exactRandomseed = false,
  languages = [],
  date = FIXED_DATE,
  utcOffset = 0,
  system = 'web',
  services = [],
  refusedSaves,
}: Launch = {}): Platform {
  const store = (_name: string, _text: string | undefined, count: number): string | undefined =>
    own(refusedSaves, String(count));
  return { exactRandomseed, languages, date, utcOffset, system, services, store, request: () => {} };
}

/** In milliseconds since 1970. It passes with the steps, and jumps at a `date` event. */
export function dateOf({ platform, state, dt }: Game): number {
  const { date = platform.date, frame = 0 } = state.clock ?? {};
  return date + (state.frame - frame) * dt * 1000;
}

/** A link may lead to a page or a letter, and never to a file or a program. */
export const isOpenableLink = (url: string): boolean => /^(?:https?:\/\/[^\s/]|mailto:)/i.test(url);
