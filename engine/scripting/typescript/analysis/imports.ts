import type { Node, Program } from '@babel/types';
import { isPackagePath } from '../../../base/paths';
import type { Need, TextAnalysis } from '../../../document/schema/schema';
import { importCandidates, isPathSpecifier, joinPath, spellImport } from '../import-paths';
import { LIBRARY_NAME } from '../schema';
import { isFunction, lineOf, walk } from './syntax';

/**
 * How surely an import runs. One that is `conditional` is in a function or a branch. One that is `guarded` is in a `try`,
 * or calls a `require` that may not be ours, so its code is ready for it to fail.
 */
export const CERTAINTIES = ['guarded', 'conditional', 'certain'] as const;
export type Certainty = (typeof CERTAINTIES)[number];

export interface Import {
  specifier: string;
  line: number;
  certainty: Certainty;
  isRequire?: boolean;
}

/** The use of a global that only Node or the network could serve. */
export interface HostUse {
  name: string;
  line: number;
  needs: 'Node' | 'the network';
}

export interface ModuleAnalysis extends TextAnalysis {
  /** The imports that remain once types are stripped, apart from the engine's. */
  imports?: Import[];
  hostUses?: HostUse[];
  isCommonJs?: boolean;
}

const BRANCHES = ['IfStatement', 'ConditionalExpression', 'LogicalExpression', 'SwitchStatement'];

/** The string of an `import` or `export` statement that names a module. */
export function sourceOf(node: Node): (Node & { value: string }) | undefined {
  const isImport =
    node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration' || node.type === 'ExportNamedDeclaration';
  return isImport ? (node.source ?? undefined) : undefined;
}

function textOf(node: Node | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0].value.cooked ?? undefined;
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

const isRequire = (node: Node): boolean => node.type === 'Identifier' && node.name === 'require';

function certaintyInside(node: Node): Certainty | undefined {
  if (node.type === 'TryStatement' || (isFunction(node) && node.params.some(isRequire))) return 'guarded';
  return isFunction(node) || BRANCHES.includes(node.type) ? 'conditional' : undefined;
}

/** Every statement, `require` and `import()` that names a module in a string, in no special order. */
export function importsIn(program: Program): Import[] {
  const imports: Import[] = [];
  const regions: [Node, Certainty][] = [[program, 'certain']];
  for (const [root, certainty] of regions) {
    const beginsRegion = (node: Node): boolean => {
      const inside = node === root ? undefined : certaintyInside(node);
      const isLess = inside !== undefined && CERTAINTIES.indexOf(inside) < CERTAINTIES.indexOf(certainty);
      if (isLess) regions.push([node, inside]);
      return isLess;
    };
    for (const node of walk(root, beginsRegion)) {
      const call = node.type === 'CallExpression' ? node : undefined;
      const isCall = call && (isRequire(call.callee) || call.callee.type === 'Import');
      const specifier = isCall ? textOf(call.arguments[0]) : sourceOf(node)?.value;
      if (specifier !== undefined && specifier !== LIBRARY_NAME)
        imports.push({ specifier, line: lineOf(node), certainty, isRequire: call && isRequire(call.callee) });
    }
  }
  return imports;
}

/** Whether it names one of the project's own files, and not a package's. */
export const isOwnImport = (importer: string, specifier: string): boolean =>
  isPathSpecifier(specifier) && !isPackagePath(joinPath(importer, specifier));

export function needsOf(imports: readonly Import[], path: string): Need[] {
  return imports
    .filter(({ specifier }) => isOwnImport(path, specifier))
    .map(({ specifier: written, line }) => ({
      paths: importCandidates(path, written),
      ...(/\w\.\w+$/.test(written) && { expected: joinPath(path, written) }),
      line,
      written,
      spell: (importer, target) => spellImport(written, importer, target),
    }));
}
