import { type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { MAX_TIME_SCALE, TIME } from './state';

function checked(scale: number): number {
  if (scale >= 0 && scale <= MAX_TIME_SCALE) return scale;
  throw new Error(`scale must be from 0 to ${MAX_TIME_SCALE}, not ${scale}.`);
}

export const scriptApi: ScriptApi = {
  feature: 'time-scale',
  modules: [
    {
      name: 'time',
      doc: "The speed of the whole game's time. A change counts from the next step.",
      functions: {
        set_scale: scriptFunction(
          'Multiplies time until the scene changes. 0 pauses.',
          { scale: 'number' },
          [],
          ({ game }, { scale }) =>
            Object.assign(game.resource(TIME), { scale: checked(scale), levelId: game.state.levelId }),
        ),
        get_scale: scriptFunction(
          'What time.set_scale has set.',
          {},
          'number',
          ({ game }) => game.resource(TIME).scale,
        ),
        get_effective_scale: scriptFunction(
          'The scale of this step, with hit-stops, Time scale components and panels that pause the game.',
          {},
          'number',
          ({ game }) => game.timeScale,
        ),
        hit_stop: scriptFunction(
          'Stops time, or scales it, for some real seconds. Of two at once, the one that ends later counts.',
          { seconds: 'number', scale: 'number?' },
          [],
          ({ game }, { seconds, scale = 0 }) => {
            const [time, stop] = [game.resource(TIME), { scale: checked(scale), remaining: seconds }];
            if (seconds < 0) throw new Error('seconds must be 0 or more.');
            if (seconds >= (time.stop?.remaining ?? 0)) time.stop = stop;
          },
        ),
      },
    },
  ],
};
