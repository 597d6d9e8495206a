import type { Output } from '../../player/output';
import { settingsIn } from './state';

/** Asks the browser for what the toggle wants, and tells the game what it has got. */
export const output: Output = ({ send, signal }) => {
  const report = (): void => send({ fullScreen: document.fullscreenElement !== null });
  document.addEventListener('fullscreenchange', report, { signal });
  let doneFrame: number | undefined;
  return {
    follow(game, rate) {
      const { isWanted, frame } = settingsIn(game)?.fullScreen ?? {};
      if (rate === 0 || frame !== game.state.frame || frame === doneFrame) return;
      doneFrame = frame;
      if (!document.fullscreenEnabled || isWanted === (document.fullscreenElement !== null)) return;
      // A refusal leaves the toggle as it was, which is all that the player needs to know.
      (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(report);
    },
  };
};
