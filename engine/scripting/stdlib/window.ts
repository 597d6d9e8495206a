import { insetsInPixels } from '../../world/pixel-art';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { constants, type ScriptModule, scriptFunction } from '../api/api';
import { runtimeOf } from '../api/runtime';
import type { Callback } from '../api/values';
import { warningOnlyFunction } from './system';

const EVENTS = {
  WINDOW_EVENT_FOCUS_LOST: 0,
  WINDOW_EVENT_FOCUS_GAINED: 1,
  WINDOW_EVENT_RESIZED: 2,
  WINDOW_EVENT_ICONFIED: 3,
  WINDOW_EVENT_DEICONIFIED: 4,
};

const CURSORS = ['default', 'none', 'pointer', 'crosshair', 'text', 'move', 'grab', 'grabbing', 'wait'];

const LISTENER: ResourceType<{ callback?: Callback }> = { name: 'windowListener', create: () => ({}) };

export function tellWindowListener(world: World): void {
  const runtime = runtimeOf(world.game);
  for (const { screen, focus, hidden } of world.game.state.input.events) {
    const { callback } = world.resource(LISTENER);
    if (callback && screen)
      runtime.invoke(callback, EVENTS.WINDOW_EVENT_RESIZED, { width: screen[0], height: screen[1] });
    if (callback && focus !== undefined)
      runtime.invoke(callback, focus ? EVENTS.WINDOW_EVENT_FOCUS_GAINED : EVENTS.WINDOW_EVENT_FOCUS_LOST, {});
    if (callback && hidden !== undefined)
      runtime.invoke(callback, hidden ? EVENTS.WINDOW_EVENT_ICONFIED : EVENTS.WINDOW_EVENT_DEICONIFIED, {});
  }
}

export const windowModule: ScriptModule = {
  name: 'window',
  doc: 'The area that the game is shown in.',
  constants: {
    ...constants('What the window listener is told of.', EVENTS),
    ...constants('For window.set_dim_mode.', { DIMMING_UNKNOWN: 0, DIMMING_ON: 1, DIMMING_OFF: 2 }),
  },
  functions: {
    get_size: scriptFunction('Its width and height, in CSS pixels.', {}, ['number', 'number'], ({ game }) => [
      ...game.state.input.screen,
    ]),
    set_mouse_lock: scriptFunction(
      'Hides the pointer and lets it move without end, from the next click on. Escape frees it.',
      { locked: 'boolean' },
      [],
      ({ game }, { locked }) => {
        game.state.input.wantsLock = locked;
      },
    ),
    get_mouse_lock: scriptFunction(
      'What set_mouse_lock last asked for.',
      {},
      'boolean',
      ({ game }) => game.state.input.wantsLock === true,
    ),
    get_pointer_position: scriptFunction(
      'Where the pointer last was, from the top left, in the pixels of get_size.',
      {},
      ['number', 'number'],
      ({ game }) => [...game.state.input.pointer],
    ),
    set_cursor: scriptFunction(
      `Changes the pointer's shape over the game: ${CURSORS.map((name) => `"${name}"`).join(', ')}.`,
      { shape: 'string' },
      [],
      ({ game }, { shape }) => {
        if (!CURSORS.includes(shape))
          throw new Error(`There is no cursor "${shape}". Choose from ${CURSORS.join(', ')}.`);
        game.state.input.cursor = shape;
      },
    ),
    set_full_screen: scriptFunction(
      'Asks for the whole screen, or gives it back. A browser allows it only just after a key or a click.',
      { full: 'boolean' },
      [],
      ({ game }, { full }) => game.platform.request({ type: 'fullScreen', isWanted: full }),
    ),
    is_full_screen: scriptFunction(
      'Whether the game has the whole screen. It changes some steps after set_full_screen.',
      {},
      'boolean',
      ({ game }) => game.state.input.isFullScreen === true,
    ),
    get_display_scale: scriptFunction('Always 1, since sizes are in CSS pixels.', {}, 'number', () => 1),
    get_safe_area: scriptFunction(
      'The part that no notch covers, as x, y, width, height and four insets. Those are 0 unless a GUI has a Safe area.',
      {},
      'table',
      ({ game }) => {
        const { input } = game.state;
        const [left, top, right, bottom] = insetsInPixels(input);
        const [width, height] = [input.screen[0] - left - right, input.screen[1] - top - bottom];
        return {
          x: left,
          y: bottom,
          width,
          height,
          inset_left: left,
          inset_top: top,
          inset_right: right,
          inset_bottom: bottom,
        };
      },
    ),
    get_dim_mode: scriptFunction('Always DIMMING_UNKNOWN.', {}, 'number', () => 0),
    ...Object.fromEntries(
      ['set_dim_mode', 'set_size', 'set_position', 'set_title'].map((name) => [
        name,
        warningOnlyFunction(`window.${name}`, 'the window belongs to the browser'),
      ]),
    ),
    set_listener: scriptFunction(
      'Calls callback(self, event, data) when the size or the focus changes, and when the game is hidden or shown. A scene has one listener; nil removes it.',
      { callback: 'callback?' },
      [],
      ({ game, world }, { callback }) => {
        const listener = world.resource(LISTENER);
        runtimeOf(game).release(listener.callback);
        listener.callback = callback;
      },
    ),
  },
};
