import { constants, type ScriptModule, scriptFunction } from '../../scripting/api';
import { runtimeOf } from '../../scripting/runtime';
import type { Callback } from '../../scripting/values';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';

const EVENTS = { WINDOW_EVENT_FOCUS_LOST: 0, WINDOW_EVENT_FOCUS_GAINED: 1, WINDOW_EVENT_RESIZED: 2 };

const LISTENER: ResourceType<{ callback?: Callback }> = { name: 'windowListener', create: () => ({}) };

export function tellWindowListener(world: World): void {
  const runtime = runtimeOf(world.game);
  for (const { screen, focus } of world.game.state.input.events) {
    const { callback } = world.resource(LISTENER);
    if (callback && screen)
      runtime.invoke(callback, EVENTS.WINDOW_EVENT_RESIZED, { width: screen[0], height: screen[1] });
    if (callback && focus !== undefined)
      runtime.invoke(callback, focus ? EVENTS.WINDOW_EVENT_FOCUS_GAINED : EVENTS.WINDOW_EVENT_FOCUS_LOST, {});
  }
}

export const windowModule: ScriptModule = {
  name: 'window',
  doc: 'The area that the game is shown in.',
  constants: constants('What the window listener is told of.', EVENTS),
  functions: {
    get_size: scriptFunction('Its width and height, in CSS pixels.', {}, ['number', 'number'], ({ game }) => [
      ...game.state.input.screen,
    ]),
    set_listener: scriptFunction(
      'Calls callback(self, event, data) when the size or the focus changes. A scene has one listener; nil removes it.',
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
