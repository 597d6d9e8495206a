import type { PlatformRequest } from '../../world/platform';
import type { Player } from '../player';

/** Game code has none of the editor's rights, so play mode only says what an export would do outside its window. */
export function answerInEditor({ log }: Player, request: PlatformRequest): void {
  if (request.type === 'fullScreen') log.emit(`An export would ${request.isWanted ? 'go' : 'leave'} full screen`);
  else if (request.type === 'link') log.emit(`An export would open ${request.url}`);
  else if (request.type === 'service')
    log.emit(`An export would ask its store for ${request.name}, with ${JSON.stringify(request.argument)}`);
}
