import type { ScriptTypes } from '../../../document/model/script-types';
import type { ScriptApi, ScriptMessage } from '../../api/api';
import { isOptional } from '../../api/arguments';
import { comment, union } from '../../api/field-types';
import { plainType } from './signatures';

type Entry = [name: string, message: ScriptMessage];

function interfaceOf(messages: readonly Entry[], side: 'given' | 'returned', more: Record<string, string>): string {
  const members = messages.map(([name, { doc, fields = {} }]) => {
    const described = Object.entries(fields)
      .filter(([key]) => !new RegExp(`\\b${key}\\??:`).test(more[name] ?? ''))
      .map(([key, type]) => `${key}${isOptional(type) ? '?' : ''}: ${plainType(type, side)}`);
    return `    ${comment(doc)}\n    ${name}: { ${[...described, more[name] ?? []].flat().join('; ')} };\n`;
  });
  return `{\n${members.join('')}  }`;
}

/** Every field of these messages, for a message whose name is not known. */
function anyMessage(messages: readonly Entry[]): string[] {
  const namesByField = new Map<string, string[]>();
  for (const [name, { fields = {} }] of messages)
    for (const key of Object.keys(fields)) namesByField.set(key, [...(namesByField.get(key) ?? []), name]);
  return Array.from(
    namesByField,
    ([key, names]) =>
      `    ${comment(`In ${names.join(', ')}.`)}\n    ${key}: Required<EngineMessages[${union(names)}]>['${key}'];`,
  );
}

/** The engine's messages, as scripts receive them and as they post them. */
export function messageTypings(apis: readonly ScriptApi[], types: readonly ScriptTypes[]): string {
  const all = apis.flatMap((api) => Object.entries(api.messages ?? {}));
  const more: Record<string, string> = Object.assign({}, ...types.map(({ messages }) => messages));
  const isCommand = ([, { handle, act, fromScript }]: Entry): boolean => Boolean(handle || act || fromScript);
  const events = all.filter((entry) => !isCommand(entry));
  return [
    `  export type MessageName = ${union(events.map(([name]) => name))} | (string & {});`,
    '  /** What the engine sends, by name. */',
    `  export interface EngineMessages ${interfaceOf(events, 'returned', more)}`,
    '  /** What the engine acts on when a script posts it, by name. */',
    `  export interface EngineCommands ${interfaceOf(all.filter(isCommand), 'given', more)}`,
    "  /** A message that is not declared: the fields of the engine's messages, and any others. */",
    '  export type MessageData = {',
    ...anyMessage(events),
    '    [field: string]: Loose;',
    '  };',
  ].join('\n');
}
