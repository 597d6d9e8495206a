import { keepingIntegers, type ScriptModule, scriptFunction } from '../api/api';
import { runtimeOf } from '../api/runtime';
import { resolvePath, socketOf, toUrl } from '../api/urls';
import { textOf } from '../api/values';

export const msgModule: ScriptModule = {
  name: 'msg',
  doc: 'Messages between objects and components.',
  functions: {
    post: keepingIntegers(
      scriptFunction(
        'Sends a message to a component, or to every component of an object. It arrives later in the same step.',
        { receiver: 'url', message_id: 'hash', message: 'any?' },
        [],
        (context, { receiver, message_id, message }) =>
          runtimeOf(context.game).post(context, receiver, message_id, message),
      ),
    ),
    url: scriptFunction(
      'Makes a URL from text like "level:/ship#gun", or from its three parts: the scene (socket), the object (path) and the component (fragment). With nothing, the caller\'s own.',
      { address_or_socket: 'any?', path: 'hash?', fragment: 'hash?' },
      'url',
      (context, { address_or_socket: first, path, fragment }) => {
        if (path === undefined && fragment === undefined) return toUrl(context, first);
        const socket = textOf(first) || socketOf(context.world);
        return { $: 'url', socket, path: resolvePath(context, path || '.'), fragment: fragment ?? '' };
      },
    ),
  },
};
