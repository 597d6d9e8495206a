import { didYouMean } from '../../base/suggest';
import type { SystemName } from '../../document/schema/launch';
import { isOpenableLink, type Platform } from '../../world/platform';
import {
  type CallContext,
  constants,
  type ScriptApi,
  type ScriptFunction,
  type ScriptModule,
  scriptFunction,
} from '../api/api';
import { runtimeOf } from '../api/runtime';
import type { ScriptTable } from '../api/values';

const FIXED_RATE = 'the rate of steps is the setting stepsPerSecond, and frames follow the display';

/** What a page cannot do, and why not. A script that asks goes on, with a warning. */
const DECLINED: Record<string, string> = {
  reboot: 'unload and load a scene through a proxy instead',
  set_update_frequency: FIXED_RATE,
  set_vsync: FIXED_RATE,
  toggle_profile: "the profiler is a panel of the editor's play mode",
  start_record: 'a game cannot write video',
  stop_record: 'a game cannot write video',
  resume_rendering: 'drawing is never paused',
};

/** An app closes. A page cannot, so the game comes to rest with nothing shown. */
function exit({ game }: CallContext): void {
  for (const world of game.worlds) world.state.enabled = false;
  game.log.emit('The game has exited.');
  game.platform.request({ type: 'quit' });
}

/** Takes a message to `@system:`. */
export function receiveSystem(context: CallContext, name: string): void {
  const answers: NonNullable<ScriptApi['systemMessages']> = Object.assign(
    { exit },
    ...runtimeOf(context.game).apis.map(({ systemMessages }) => systemMessages),
  );
  if (Object.hasOwn(answers, name)) answers[name](context);
  else if (Object.hasOwn(DECLINED, name))
    runtimeOf(context.game).warn(context, `"${name}" has no effect: ${DECLINED[name]}.`);
  else
    throw new Error(
      `@system: does not support "${name}".${didYouMean(name, Object.keys({ ...answers, ...DECLINED }))}`,
    );
}

/** A function that only warns, once, that it can do nothing here. */
export const warningOnlyFunction = (name: string, reason: string): ScriptFunction =>
  scriptFunction(`Only warns: ${reason}.`, { '...ignored': 'any' }, [], (context) =>
    runtimeOf(context.game).warn(context, `${name} has no effect: ${reason}.`),
  );

const answer = (doc: string, type: 'table' | 'list' | 'string' | 'number', value: unknown): ScriptFunction =>
  scriptFunction(`${doc} It is the same everywhere, so that plays repeat.`, {}, type, () => structuredClone(value));

/** The names that Defold uses. */
const SYSTEM_NAMES: Record<SystemName, string> = {
  ...{ web: 'HTML5', windows: 'Windows', macos: 'Darwin', linux: 'Linux' },
  ...{ android: 'Android', ios: 'iPhone OS' },
};

function systemInfo({ system, languages: [code = 'en-US'], utcOffset }: Platform): ScriptTable {
  const [language, ...rest] = code.split('-');
  return {
    system_name: SYSTEM_NAMES[system],
    system_version: '',
    api_version: '',
    language,
    device_language: code,
    territory: rest.find((part) => /^[A-Za-z]{2}$/.test(part))?.toUpperCase() ?? '',
    gmt_offset: utcOffset,
    user_agent: '',
  };
}

function openLink(context: CallContext, url: string): boolean {
  const { game } = context;
  if (isOpenableLink(url)) game.platform.request({ type: 'link', url });
  else
    runtimeOf(game).warn(context, `sys.open_url has no effect: "${url}" must start with https://, http:// or mailto:.`);
  return isOpenableLink(url);
}

export const systemModule: ScriptModule = {
  name: 'sys',
  doc: 'The system that the game runs on.',
  constants: constants('What sys.get_connectivity can say.', {
    NETWORK_DISCONNECTED: 0,
    NETWORK_CONNECTED: 1,
    NETWORK_CONNECTED_CELLULAR: 2,
  }),
  functions: {
    get_sys_info: scriptFunction(
      'The system_name, which is "HTML5" in a browser, with the player\'s language, territory and gmt_offset in minutes.',
      {},
      'table',
      ({ game }) => systemInfo(game.platform),
    ),
    get_engine_info: answer('The version of the API that is followed, and is_debug.', 'table', {
      version: '1.10.0',
      version_sha1: '',
      is_debug: false,
    }),
    get_application_info: answer('Says that no other application is installed.', 'table', { installed: false }),
    get_application_path: answer('The root of the project.', 'string', '/'),
    get_connectivity: answer('NETWORK_DISCONNECTED.', 'number', 0),
    get_ifaddrs: answer('An empty list.', 'list', []),
    get_host_path: scriptFunction('The path as it is.', { path: 'string' }, 'string', (_, { path }) => path),
    exit: scriptFunction(
      'Closes the app. In a browser it stops every scene, and shows nothing more.',
      { code: 'number?' },
      [],
      exit,
    ),
    open_url: scriptFunction(
      'Opens a web page or a mailto: link outside the game. A browser allows it only just after a key or a click. False for any other kind of link.',
      { url: 'any?', attributes: 'any?' },
      'boolean',
      (context, { url }) => openLink(context, String(url)),
    ),
    reboot: warningOnlyFunction('sys.reboot', DECLINED.reboot),
    set_connectivity_host: warningOnlyFunction('sys.set_connectivity_host', 'a game cannot reach the network'),
    set_error_handler: warningOnlyFunction('sys.set_error_handler', 'errors go to the console'),
    set_update_frequency: warningOnlyFunction('sys.set_update_frequency', FIXED_RATE),
    set_vsync_swap_interval: warningOnlyFunction('sys.set_vsync_swap_interval', FIXED_RATE),
  },
};
