import { own } from '../../base/json';
import { camelCase } from '../../base/letter-case';
import { rooted } from '../../base/paths';
import { ENGINE_SAVES } from '../../document/schema/saves';
import type { Game } from '../../world/game';
import { assetBytesIn } from '../../world/manifest';
import { keepingIntegers, type ScriptFunction, type ScriptModule, scriptFunction } from '../api/api';
import { textOfBytes } from '../api/binary-text';
import { hasTag, type ScriptValue } from '../api/values';
import { SCRIPTING_SETTINGS } from './schema';

/** An entry of the project's `config`, a setting by its name, or one of Defold's names for a setting. */
function configValue(game: Game, key: string): unknown {
  const { settings } = game.bundle;
  const aliases = {
    'project.title': settings.name,
    'project.version': settings.gameVersion || undefined,
    'display.width': settings.designSize[0],
    'display.height': settings.designSize[1],
    'engine.fixed_update_frequency': settings.stepsPerSecond,
  };
  const entry = game.settingsOf(SCRIPTING_SETTINGS).config.find((each) => each.key === key);
  const value = entry?.value ?? own<unknown>(aliases, key) ?? own<unknown>({ ...settings }, camelCase(key));
  return typeof value === 'object' ? undefined : value;
}

function configReader(
  type: 'string' | 'number' | 'boolean',
  what: string,
  convert: (text: string) => ScriptValue,
): ScriptFunction {
  return scriptFunction(
    `Reads an entry of the project's config, or a setting such as "display.width", as ${what}.`,
    { key: 'string', default_value: 'any?' },
    `${type}?`,
    ({ game }, { key, default_value }) => {
      const value = configValue(game, key);
      return value === undefined
        ? (default_value ?? (type === 'string' ? undefined : convert('0')))
        : convert(String(value));
    },
  );
}

function serialize(table: ScriptValue): string {
  if (typeof table !== 'object') throw new Error('Only a table can be saved.');
  return JSON.stringify(table, (_, value) => {
    if (hasTag(value, 'callback')) throw new Error('A function cannot be saved.');
    return typeof value === 'number' && !Number.isFinite(value) ? { $: 'number', text: String(value) } : value;
  });
}

function deserialize(text: string): ScriptValue {
  try {
    return JSON.parse(text, (_, value) => (value?.$ === 'number' ? Number(value.text) : value));
  } catch (cause) {
    throw new Error('The saved data is damaged.', { cause });
  }
}

/** Text loses its byte-order mark; anything else keeps every byte. */
function contentsOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return textOfBytes(bytes);
  }
}

const getString = configReader('string', 'text', (text) => text);

export const sysModule: ScriptModule = {
  name: 'sys',
  doc: "The project's settings and files, and saved games.",
  functions: {
    get_config: getString,
    get_config_string: getString,
    get_config_number: configReader('number', 'a number', (text) => Number(text) || 0),
    get_config_int: configReader('number', 'a whole number', (text) => Math.trunc(Number(text) || 0)),
    get_config_boolean: configReader('boolean', 'true or false', (text) => text === 'true' || text === '1'),
    get_save_file: scriptFunction(
      'A name to pass to sys.save and sys.load.',
      { application_id: 'string', file_name: 'string' },
      'string',
      (_, values) => `${values.application_id}/${values.file_name}`,
    ),
    save: keepingIntegers(
      scriptFunction(
        'Keeps a table for later plays, whole or not at all. False if it could not be stored: get_save_error says why.',
        { filename: 'string', table: 'any' },
        'boolean',
        ({ game }, { filename, table }) => game.save(filename, serialize(table)),
      ),
    ),
    load: scriptFunction(
      'The table last saved under a name, or an empty one.',
      { filename: 'string' },
      'table',
      ({ game }, { filename }) => deserialize(own(game.state.saved, filename) ?? '{}'),
    ),
    exists: scriptFunction(
      'Whether anything has been saved under a name.',
      { filename: 'string' },
      'boolean',
      ({ game }, { filename }) => Object.hasOwn(game.state.saved, filename),
    ),
    list_saves: scriptFunction(
      'The names that something is saved under, in order. With a prefix, only those that start with it.',
      { prefix: 'string?' },
      'list',
      ({ game }, { prefix = '' }) =>
        Object.keys(game.state.saved)
          .filter((name) => name.startsWith(prefix) && !name.startsWith(ENGINE_SAVES))
          .sort(),
    ),
    delete_save: scriptFunction(
      'Deletes what is saved under a name, if anything is. False if it could not be deleted.',
      { filename: 'string' },
      'boolean',
      ({ game }, { filename }) => !Object.hasOwn(game.state.saved, filename) || game.save(filename, undefined),
    ),
    get_save_error: scriptFunction(
      'Why the last save or deletion could not be stored, or nil.',
      {},
      'string?',
      ({ game }) => game.state.saving?.refusal,
    ),
    serialize: keepingIntegers(
      scriptFunction('A table as text.', { table: 'any' }, 'string', (_, { table }) => serialize(table)),
    ),
    deserialize: scriptFunction(
      'The table that sys.serialize turned into this text.',
      { text: 'string' },
      'table',
      (_, { text }) => deserialize(text),
    ),
    load_resource: scriptFunction(
      "The contents of a project's file, or nil and why not. Write the whole path as one string, so that the game carries the file.",
      { filename: 'string' },
      ['string?', 'string?'],
      ({ game: { bundle } }, { filename }) => {
        const path = rooted(filename);
        const [bytes, data] = [assetBytesIn(bundle, path), own(bundle.data, path)];
        const text = own(bundle.texts, path) ?? (bytes ? contentsOf(bytes) : data && JSON.stringify(data));
        return text === undefined ? [undefined, `${path} is not part of this game.`] : [text];
      },
    ),
  },
};
