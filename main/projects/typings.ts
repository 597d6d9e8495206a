import { formatJson } from '@diorama/engine/document/json';
import { createRegistry } from '@diorama/engine/features/catalog';
import { SCRIPT_APIS } from '@diorama/engine/features/script-apis';
import { createTypings, TS_CONFIG, TYPINGS_PATH } from '@diorama/engine/features/typescript/typings/typings';

/** What lets an outside editor check and complete a project's TypeScript. */
export function typingFiles(): Map<string, string> {
  return new Map([
    ['/tsconfig.json', `${formatJson(TS_CONFIG)}\n`],
    [TYPINGS_PATH, createTypings(createRegistry().componentTypes, SCRIPT_APIS)],
  ]);
}
