import { hasSuffix } from '../../base/paths';
import type { Output } from '../../player/output';
import { unreadableSound } from './duration';
import { Mixer } from './mixer';
import { SOUND_SUFFIXES } from './schema';

export const output: Output = ({ signal, report }) => {
  const context = new AudioContext();
  const mixer = new Mixer(context);
  // A browser keeps a page silent until it has been clicked or typed in. Voices then join in where they have got to.
  for (const name of ['pointerdown', 'pointerup', 'keydown'])
    addEventListener(name, () => context.state !== 'running' && void context.resume(), { signal, capture: true });
  // A hidden page takes no steps, so its loops would play on with nothing to stop them.
  addEventListener('visibilitychange', () => mixer.silence(), { signal, capture: true });
  signal.addEventListener('abort', () => void context.close());

  return {
    async load({ assets }, paths) {
      const decode = async (path: string): Promise<void> => {
        try {
          mixer.buffers.set(path, await context.decodeAudioData(assets[path].slice().buffer));
        } catch {
          report({ severity: 'error', file: path, message: unreadableSound(path) });
        }
      };
      await Promise.all(paths.filter((path) => hasSuffix(path, SOUND_SUFFIXES)).map(decode));
    },
    follow: (game, rate) => (rate > 0 && context.state === 'running' ? mixer.follow(game, rate) : mixer.silence()),
  };
};
