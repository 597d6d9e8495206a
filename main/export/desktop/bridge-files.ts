// Finds what the project's desktop bridge needs, by reading it. None of it is run.

import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse } from '@babel/parser';
import { type Node, traverseFast } from '@babel/types';
import { messageOf } from '@diorama/engine/base/problem';
import { decodeText } from '@diorama/engine/base/text';
import { peekJson } from '../../projects/folders';
import { explain, Refusal } from '../../refusal';
import type { ExportAssets } from '../export-assets';
import { type CarriedPackage, type PackageUse, placePackages } from './bridge-packages';

const SCRIPT = /\.[cm]?js$/;
/** What `require` tries after a path. */
const ENDINGS = ['', '.js', '.json', '.node', '/index.js'];
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/;

export interface BridgeFiles {
  /** By their paths in the project, which they keep. */
  own: Map<string, Uint8Array>;
  packages: CarriedPackage[];
}

function importedBy(node: Node): Node | null | undefined {
  if (node.type === 'CallExpression')
    return node.callee.type === 'Identifier' && node.callee.name === 'require' ? node.arguments[0] : undefined;
  return 'source' in node ? node.source : undefined;
}

/** Those that are written out. One that is computed cannot be known. */
function importsOf(path: string, bytes: Uint8Array): { specifier: string; place: string }[] {
  const found: { specifier: string; place: string }[] = [];
  try {
    const options = {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      createImportExpressions: true,
    } as const;
    traverseFast(parse(decodeText(path, bytes), options), (node) => {
      const source = importedBy(node);
      const isPlainTemplate = source?.type === 'TemplateLiteral' && source.expressions.length === 0;
      const specifier = isPlainTemplate ? source.quasis[0].value.raw : source?.type === 'StringLiteral' && source.value;
      if (specifier) found.push({ specifier, place: `${path}:${node.loc?.start.line}` });
    });
  } catch (error) {
    throw new Refusal(`${path}, of the desktop bridge, is not valid JavaScript: ${messageOf(error)}`);
  }
  return found;
}

export async function bridgeFilesOf(entry: string, { readWhole, projectDir }: ExportAssets): Promise<BridgeFiles> {
  const own = new Map([[entry, await readWhole(entry)]]);
  const uses: PackageUse[] = [];
  const addFile = async (stem: string, place: string): Promise<void> => {
    const faults: unknown[] = [];
    for (const path of ENDINGS.map((ending) => posix.normalize(stem + ending))) {
      const bytes = own.get(path) ?? (await readWhole(path).catch((error) => void faults.push(error)));
      if (bytes) return void own.set(path, bytes);
    }
    throw new Refusal(`${place} imports ${stem}, which the app cannot carry. ${explain(faults[0])}`);
  };
  // The loop also meets the files that it adds.
  for (const [path, bytes] of own) {
    for (const { specifier, place } of SCRIPT.test(path) ? importsOf(path, bytes) : []) {
      const [from, name] = [posix.dirname(path), PACKAGE_NAME.exec(specifier)?.[0]];
      const isRelative = name === '.' || name === '..';
      if (specifier.startsWith('/') || (isRelative && posix.join(`.${from}`, specifier).startsWith('../')))
        throw new Refusal(`${place} imports ${specifier}, which is outside the project. Move it into the project.`);
      if (isRelative) await addFile(posix.join(from, specifier), place);
      else if (name && !isBuiltin(specifier) && !specifier.startsWith('node:')) uses.push({ name, from, place });
    }
  }
  // It says whether `.js` is a module, and keeps the app's own `package.json` from doing so.
  const { type } = await peekJson(`${projectDir}/package.json`);
  if (!own.has('/package.json')) own.set('/package.json', Buffer.from(JSON.stringify({ type })));
  return { own, packages: await placePackages(projectDir, uses) };
}
