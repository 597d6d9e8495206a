import { isJsonObject } from '../../base/json';
import { ENGINE_SAVES, savedValues } from '../../document/schema/saves';
import type { Game } from '../../world/game';
import { LOCALE } from '../locale/api';
import { GROUP_GAINS } from '../sound/api';
import { PLAYER_SETTINGS } from './state';

const SAVE_NAME = `${ENGINE_SAVES}settings`;

export function saveSettings(game: Game): void {
  const { volumes, language } = game.resource(PLAYER_SETTINGS);
  game.save(SAVE_NAME, JSON.stringify({ volumes: Object.fromEntries(volumes), language }));
}

export function setVolume(game: Game, group: string, volume: number): void {
  game.resource(PLAYER_SETTINGS).volumes.set(group, volume);
  game.services.find(GROUP_GAINS)?.().set(group, Math.max(0, volume));
}

export function setLanguage(game: Game, language: string): void {
  game.resource(PLAYER_SETTINGS).language = language;
  game.services.find(LOCALE)?.set(language);
}

/** The choices apply from the start, whether or not the player opens the settings again. */
export function loadSettings(game: Game): void {
  const { volumes, language } = savedValues(game.state.saved, SAVE_NAME);
  for (const [group, volume] of Object.entries(isJsonObject(volumes) ? volumes : {}))
    if (typeof volume === 'number') setVolume(game, group, volume);
  if (typeof language === 'string' && game.services.find(LOCALE)?.languages().includes(language))
    setLanguage(game, language);
}
