import { TRANSLATOR } from '../../assets/text/keys';
import { escapeMarkup } from '../../assets/text/markup';
import { own } from '../../base/json';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { bestLanguage, canonicalCode } from './codes';
import { formatMessage, type Piece, parseMessage } from './message';
import { LOCALE, type Locale } from './service';
import { isTablePath, type Strings, stringsIn } from './strings';

/** It holds the language that a script has set, and is absent until one does. */
const RESOURCE = 'locale';
/** What a game with no table says that it is in. */
const NO_LANGUAGE = 'en';

function redrawAll({ worlds }: Game): void {
  for (const world of worlds) world.revisions.invalidate();
}

function announce(game: Game, data: { language: string; previous: string }): void {
  const runsCode = ({ type, data, guests }: Component): boolean =>
    'file' in data || Boolean(guests?.length) || own(game.bundle.declaredTypes, type) !== undefined;
  for (const world of game.worlds)
    for (const entity of world.descendantsOf()) {
      const to = { world: world.id, entity };
      if (world.components.of(entity).some(runsCode)) world.post({ to, name: 'language_changed', data, sender: to });
    }
}

function createLocale(game: Game): Locale {
  const strings = (): Strings => stringsIn(game.bundle.data);
  const parsed = new Map<string, Piece[]>();
  let last: { wanted: readonly string[]; strings: Strings; language: string } | undefined;

  // Drawing asks too, so this must change no state.
  function get(): string {
    const chosen = game.state.resources.get(RESOURCE) as { languages: string[] } | undefined;
    const wanted = chosen?.languages ?? game.platform.languages;
    if (last?.wanted !== wanted || last.strings !== strings()) {
      const { languages } = strings();
      last = { wanted, strings: strings(), language: bestLanguage(wanted, languages) ?? languages[0] ?? NO_LANGUAGE };
    }
    return last.language;
  }

  return {
    get,
    languages: () => strings().languages,
    nameOf: (code) => strings().nameOf(canonicalCode(code) ?? code),

    set(code) {
      const previous = get();
      game.state.resources.set(RESOURCE, { languages: [code] });
      if (get() !== previous) {
        redrawAll(game);
        announce(game, { language: get(), previous });
      }
      return bestLanguage([code], strings().languages.length > 0 ? strings().languages : [NO_LANGUAGE]) !== undefined;
    },

    text(key, values, isMarkup) {
      const found = strings().find(key, get());
      if (!found?.text.includes('{')) return found?.text;
      const pieces = parsed.get(found.text) ?? parseMessage(found.text).pieces;
      parsed.set(found.text, pieces);
      return formatMessage(pieces, values, found.language, isMarkup ? escapeMarkup : String);
    },
  };
}

export const simulation: Simulation = {
  installGame(game) {
    const locale = createLocale(game);
    game.services.provide(LOCALE, locale);
    game.services.provide(TRANSLATOR, locale.text);
  },

  reload(game, { data }) {
    if (data.some(isTablePath)) redrawAll(game);
  },
};
