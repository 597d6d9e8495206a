import { isAnyButtonDown } from '../../player/gamepads';
import type { Output } from '../../player/output';
import { Mixer } from './output/mixer';
import { TrackStore } from './output/track-store';

export const output: Output = (host) => {
  const { signal } = host;
  const context = new AudioContext();
  const tracks = new TrackStore(context, host);
  const mixer = new Mixer(context, tracks);
  // A browser keeps a page silent until it has been clicked or typed in. Voices then join in where they have got to.
  for (const name of ['pointerdown', 'pointerup', 'keydown'])
    addEventListener(name, () => context.state !== 'running' && void context.resume(), { signal, capture: true });
  // A hidden page takes no steps, so its loops would play on with nothing to stop them.
  addEventListener('visibilitychange', () => mixer.silence(), { signal, capture: true });
  signal.addEventListener('abort', () => void context.close());

  return {
    assets: {
      load: (path) => tracks.load(path),
      refresh(path) {
        tracks.refresh(path);
        mixer.silence(path);
      },
      keepOnly: (paths) => tracks.keepOnly(paths),
    },
    carryOn: () => mixer.carryOn(),
    follow(game, rate) {
      // A gamepad sends no events, though a browser counts its buttons as it does keys.
      if (context.state !== 'running' && isAnyButtonDown()) void context.resume();
      if (rate > 0 && context.state === 'running') mixer.follow(game, rate);
      else mixer.silence();
    },
  };
};
