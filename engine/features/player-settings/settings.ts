import { shownText } from '../../assets/text/keys';
// What each setting shows in its widget, and what it does when the player uses that.

import { escapeMarkup } from '../../assets/text/markup';
import { wordsOf } from '../../document/schema/fields';
import type { ScriptValue } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import { LOCALE } from '../locale/api';
import { REBINDING } from '../rebinding/api';
import { GROUP_GAINS } from '../sound/api';
import { saveSettings, setLanguage, setVolume } from './saving';
import type { SettingData, SettingName } from './schema';
import { PLAYER_SETTINGS } from './state';

/** In seconds: how long a volume rests before it is saved. */
const SAVE_DELAY = 0.25;
/** A row has room for this many icons. */
const MOST_ICONS = 3;

interface Setting {
  /** With `isNeedless`, there is nothing to choose, and the widget is hidden. */
  show(game: Game, data: SettingData): { value?: ScriptValue; items?: ScriptValue[]; isNeedless?: boolean };
  /** `value` is the widget's new one, or for a list the place of the row that was pressed, from 1. */
  use(game: Game, data: SettingData, value: ScriptValue): void;
}

function actionsOf(game: Game, { actions }: SettingData): string[] {
  const all = game.services.get(REBINDING).actions();
  return actions.length > 0 ? actions.filter((action) => all.includes(action)) : all;
}

function controlRows(game: Game, data: SettingData): ScriptValue[] {
  const [rebinding, locale] = [game.services.get(REBINDING), game.services.find(LOCALE)];
  const { markup } = data.prompt;
  const prompt = shownText(game, data.prompt);
  const icons = (action: string): string[] => rebinding.inputsOf(action).map((input) => `[input=${input}]`);
  return actionsOf(game, data).map((action) => ({
    action: locale?.text(`action.${action}`, {}) ?? wordsOf(action),
    input:
      rebinding.capturing()?.action === action
        ? markup
          ? prompt
          : escapeMarkup(prompt)
        : icons(action).slice(0, MOST_ICONS).join(' ') || '-',
  }));
}

export const SETTINGS: Record<SettingName, Setting> = {
  volume: {
    show: (game, { group }) => ({
      value: (game.services.find(GROUP_GAINS)?.() ?? game.resource(PLAYER_SETTINGS).volumes).get(group) ?? 1,
    }),
    use(game, { group }, value) {
      setVolume(game, group, Number(value));
      game.resource(PLAYER_SETTINGS).saveIn = Math.ceil(SAVE_DELAY / game.dt);
    },
  },

  language: {
    show(game) {
      const locale = game.services.find(LOCALE);
      const codes = locale?.languages() ?? [];
      if (!locale || codes.length < 2) return { isNeedless: true };
      return { items: codes.map((code) => locale.nameOf(code)), value: codes.indexOf(locale.get()) + 1 };
    },
    use(game, _, value) {
      const code = game.services.find(LOCALE)?.languages()[Number(value) - 1];
      if (code !== undefined) setLanguage(game, code);
      saveSettings(game);
    },
  },

  fullScreen: {
    show: ({ state }) => ({ value: state.input.isFullScreen === true }),
    use(game, _, value) {
      game.platform.request({ type: 'fullScreen', isWanted: value === true });
    },
  },

  controls: {
    show: (game, data) => ({ items: controlRows(game, data) }),
    use(game, data, index) {
      const action = actionsOf(game, data)[Number(index) - 1];
      if (action === undefined) return;
      game.services.get(REBINDING).capture(action);
      game.resource(PLAYER_SETTINGS).isCapturing = true;
    },
  },

  resetControls: {
    show: () => ({}),
    use({ services }) {
      services.get(REBINDING).reset();
      services.get(REBINDING).save();
    },
  },
};
