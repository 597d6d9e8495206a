import type { ScriptValue } from '../../scripting/api/values';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import { extraOf, GUI_TYPE_NAME, type Gui, type GuiNode, guisIn, isActive, lineageOf } from '../gui/api';
import { REBINDING } from '../rebinding/api';
import { WIDGETS } from '../widgets/api';
import { loadSettings, saveSettings } from './saving';
import { SETTING_WIDGETS, type SettingData, settingType } from './schema';
import { SETTINGS } from './settings';
import { PLAYER_SETTINGS } from './state';

/** Undefined unless the node also has the widget that its setting needs. */
function settingOf(node: GuiNode): SettingData | undefined {
  const data = extraOf(node, settingType);
  return data && node.extras?.[SETTING_WIDGETS[data.setting]] ? data : undefined;
}

function showSettings(world: World, gui: Gui): void {
  const { game } = world;
  const scope = { world, gui, state: gui.state };
  const widgets = game.services.get(WIDGETS);
  for (const node of [...gui.state.nodes.values()]) {
    const data = settingOf(node);
    if (!data || !isActive(gui.state, node)) continue;
    const shown = SETTINGS[data.setting].show(game, data);
    // Giving a list its items makes all of its rows again.
    const json = JSON.stringify(shown);
    if (json !== Reflect.get(node.extras?.shownSetting ?? {}, 'json')) {
      Object.assign(node.extras ?? {}, { shownSetting: { json } });
      if (shown.items) widgets.setItems(scope, node, shown.items);
      world.components.redraw(gui);
    }
    if (shown.isNeedless) node.enabled = false;
    if (shown.value !== undefined) widgets.setValue(scope, node, shown.value);
  }
}

function hear({ game }: World, { state }: Gui, { name, data }: Message): void {
  if (name !== 'value_changed' && name !== 'button_pressed') return;
  const { node: handle = 0, value, index } = (data ?? {}) as { node?: number; value?: ScriptValue; index?: number };
  const node = state.nodes.get(handle);
  const nearest = node && lineageOf(state, node).find(settingOf);
  const setting = nearest && settingOf(nearest);
  if (setting) SETTINGS[setting.setting].use(game, setting, value ?? index);
}

function saveWhenDue(game: Game): void {
  const state = game.resource(PLAYER_SETTINGS);
  const rebinding = game.services.get(REBINDING);
  if (state.saveIn !== undefined && --state.saveIn <= 0) {
    state.saveIn = undefined;
    saveSettings(game);
  }
  if (state.isCapturing && !rebinding.capturing()) {
    state.isCapturing = undefined;
    rebinding.save();
  }
}

export const simulation: Simulation = {
  installGame: (game) => game.addSystem({ name: 'player settings', run: () => saveWhenDue(game) }),

  startGame: loadSettings,

  installWorld(world) {
    world.components.observe(
      { name: GUI_TYPE_NAME },
      {
        started: (gui) => showSettings(world, gui as Gui),
        message: (gui, message) => hear(world, gui as Gui, message),
      },
    );
    world.addSystem('lateUpdate', {
      name: 'player settings',
      run() {
        for (const gui of guisIn(world)) if (gui.enabled) showSettings(world, gui);
      },
    });
  },
};
