import { formatJson } from '@diorama/engine/base/json';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { SCRIPT_APIS } from '@diorama/engine/catalog/script-apis';
import { createTypings, TS_CONFIG, TYPINGS_PATH } from '@diorama/engine/scripting/typescript/typings/typings';

/** What lets an outside editor check and complete a project's TypeScript. */
export function typingFiles(): Map<string, string> {
  return new Map([
    ['/tsconfig.json', `${formatJson(TS_CONFIG)}\n`],
    [TYPINGS_PATH, createTypings(createRegistry(), SCRIPT_APIS)],
  ]);
}
