// An export's `Platform`: the wrapper's `GameHost` where it has a part, and the browser for the rest.

import { messageOf } from '../../base/problem';
import type { Launch } from '../../document/schema/launch';
import { saveFault } from '../../document/schema/saves';
import type { GameHost, HostEvent } from '../../host/game-host';
import type { Bundle } from '../../world/bundle';
import { dateOf, type PlatformRequest, recordedPlatform } from '../../world/platform';
import { offerFullScreen, setFullScreen, watchFullScreen } from '../full-screen';
import type { Player } from '../player';
import { browserSaves } from './browser-saves';
import { realLaunch } from './real-launch';

/** The game's date stands still while it is paused or hidden. Once it is this far out, it is set again. */
const MAX_DRIFT_MILLISECONDS = 5000;

async function answer(
  { input }: Player,
  host: GameHost,
  { id, name, argument }: PlatformRequest & { type: 'service' },
): Promise<void> {
  try {
    // The answer goes into replays, so it must be plain JSON.
    const value = JSON.parse(JSON.stringify((await host.request?.(name, argument)) ?? null));
    input.send({ answer: { id, value } });
  } catch (error) {
    input.send({ answer: { id, error: messageOf(error) } });
  }
}

function keepDate(player: Player): void {
  let sentAtFrame: number | undefined;
  player.updates.subscribe(() => {
    const { game, mode } = player;
    if (!game || mode !== 'running' || sentAtFrame === game.state.frame) return;
    if (Math.abs(Date.now() - dateOf(game)) <= MAX_DRIFT_MILLISECONDS) return;
    sentAtFrame = game.state.frame;
    player.input.send({ date: Date.now() });
  });
}

/** Gives the player its platform. Returns what the play starts from, whose `refusedSaves` grow as it goes on. */
export async function connectPlatform(player: Player, bundle: Bundle, host: GameHost): Promise<Launch> {
  const { settings } = bundle;
  const saves = host.saves ?? browserSaves(settings, () => localStorage, location.pathname);
  const saved = await saves.read();
  const fault = saveFault(saved);
  if (fault) throw new Error(`The saved data ${fault}.`);
  const refusedSaves: Record<string, string> = {};
  const { system, services } = host;
  const launch = { ...realLaunch(bundle), saved, languages: [...navigator.languages], system, services, refusedSaves };
  const wantFullScreen = (isWanted: boolean): void =>
    host.setFullScreen ? host.setFullScreen(isWanted) : setFullScreen(isWanted);
  player.platform = {
    ...recordedPlatform(launch),
    store(name, text, count) {
      let refusal: string | undefined;
      try {
        refusal = saves.write(name, text ?? null);
      } catch (error) {
        refusal = messageOf(error);
      }
      if (typeof refusal !== 'string') return undefined;
      refusedSaves[count] = refusal;
      console.warn(`"${name}" lasts only until the game is closed. ${refusal}`);
      return refusal;
    },
    request(request) {
      if (request.type === 'fullScreen') wantFullScreen(request.isWanted);
      // After the step, so that whatever else it saves is stored.
      else if (request.type === 'quit') queueMicrotask(() => host.quit?.());
      else if (request.type === 'link')
        void (host.openLink ? host.openLink(request.url) : open(request.url, '_blank', 'noopener'));
      else if (services?.includes(request.name)) void answer(player, host, request);
    },
  };

  let [isFullScreen, isHidden] = [false, false];
  const hear = (event: HostEvent): void => {
    if ('fullScreen' in event) {
      isFullScreen = event.fullScreen;
      player.input.send({ fullScreen: isFullScreen });
    } else if ('back' in event) {
      player.input.send({ down: 'Escape' });
      player.input.send({ up: 'Escape' });
    } else if (event.hidden !== isHidden) {
      isHidden = event.hidden;
      if (!isHidden && launch.date !== undefined) player.input.send({ date: Date.now() });
      player.setHidden(isHidden);
    }
  };
  host.listen?.(hear);
  watchFullScreen((fullScreen) => hear({ fullScreen }));
  document.addEventListener('visibilitychange', () => hear({ hidden: document.hidden }));
  if (host.setFullScreen || document.fullscreenEnabled)
    offerFullScreen(settings.fullScreenButton && (system ?? 'web') === 'web', () =>
      wantFullScreen(!(host.setFullScreen ? isFullScreen : document.fullscreenElement)),
    );
  if (launch.date !== undefined) keepDate(player);
  return launch;
}
