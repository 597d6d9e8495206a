import { parse } from '@babel/parser';
import type { Function as FunctionNode, Node, Program } from '@babel/types';
import { isPackagePath } from '../../base/paths';
import { ANONYMOUS } from '../../base/problem';
import { lineOf } from '../../scripting/typescript/analysis/syntax';
import { ASYNC, IMPORTS_NOTE, type ImportedNames, LOOP_GUARD } from '../../scripting/typescript/schema';
import type { Bundle } from '../../world/bundle';
import { blockNames, boundNames, childrenOf, hoistedNames, isFunction, nameOf, namesScopedTo } from './syntax-scopes';

/** The name by which instrumented code reaches its `TracedTypeScript`. */
export const PROBE = '__debug';
/** Evaluates in the scope in which it stands, and so reads and writes its variables. */
const ACCESS = '(__code,__value)=>eval(__code)';
const CODE_FILE = /\.(ts|[cm]?js)$/;
const LOOPS = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
/** Statements that do nothing where they stand. */
const SILENT = /^(FunctionDeclaration|EmptyStatement|BlockStatement|TryStatement)$/;
const TASK_START = new RegExp(`^(\\{return |\\(*)?${ASYNC}\\.(run|stream)\\(|^\\{const __kept=`);
const BODIES = ['consequent', 'alternate', 'body'];

/** Variables that one block or function declares. */
export interface SyntaxScope {
  names: readonly string[];
  parent: SyntaxScope | undefined;
  owner: FunctionInfo;
}

export interface FunctionInfo {
  file: string;
  name: string;
  /** Its first line, or 0 for a file's top level. */
  header: number;
  /** Its parameters, and what its body declares. */
  scope: SyntaxScope;
  /** What it uses of the functions around it: variables, `this`, and fields like `this.#count`. */
  captured: string[];
  /** Two closures of it that one call has made may have different variables, as in a loop. */
  isRepeated: boolean;
  isGenerator: boolean;
  /** False in a package, whose lines are not stepped through, and where `startsTask`. */
  isFollowed: boolean;
  /** It is what the compiler leaves of an async function: its parameters, and a call that starts its body as a generator. */
  startsTask: boolean;
  /** Of a file's top level. */
  imports?: ImportedNames;
}

/** A statement at which a game can stop. */
export interface Site {
  line: number;
  endLine: number;
  scope: SyntaxScope;
}

interface Context {
  scope: SyntaxScope;
  /** How many functions lie around it, which names the variable of the innermost one's activation. */
  depth: number;
  isInLoop: boolean;
  /** The names that the innermost function mentions, those inside it included. */
  mentioned: Set<string>;
}

const isPrivateField = (name: string): boolean => name.startsWith('this.#');

/** Rewrites one compiled module so that it reports its calls and lines. Every line stays on its line. */
class ModuleRewriter {
  private readonly file: string;
  private readonly source: string;
  private readonly tables: Instrumenter;
  private output = '';
  private copied = 0;

  constructor(file: string, source: string, tables: Instrumenter) {
    this.file = file;
    this.source = source;
    this.tables = tables;
  }

  rewrite(): string {
    const options = { createParenthesizedExpressions: true, allowReturnOutsideFunction: true, attachComment: false };
    const { program, comments } = parse(this.source, { ...options, sourceType: 'script' });
    const topLevel = this.body(program, ANONYMOUS, [], undefined);
    const note = comments?.at(-1)?.value ?? '';
    if (`//${note}`.includes(IMPORTS_NOTE)) topLevel.imports = JSON.parse(this.source.split(IMPORTS_NOTE).at(-1) ?? '');
    return this.output + this.source.slice(this.copied);
  }

  /** Insertions come in the order of their places, since the tree is visited in source order. */
  private insert(at: number | null | undefined, text: string): void {
    this.output += this.source.slice(this.copied, at ?? 0) + text;
    this.copied = at ?? 0;
  }

  private visit(node: Node, parent: Node, outer: Context): void {
    if (node.type === 'Identifier') outer.mentioned.add(node.name);
    else if (node.type === 'ThisExpression') outer.mentioned.add('this');
    else if (isFunction(node)) this.function(node, parent, outer);
    else if (node.type === 'YieldExpression') this.yield(node, outer);
    else if (node.type === 'MemberExpression' && !node.computed) {
      if (node.object.type === 'ThisExpression' && node.property.type === 'PrivateName')
        outer.mentioned.add(`this.#${node.property.id.name}`);
      this.visit(node.object, node, outer);
    } else {
      const names = namesScopedTo(node);
      const scope = names.length > 0 ? { names, parent: outer.scope, owner: outer.scope.owner } : outer.scope;
      const isInLoop = outer.isInLoop || LOOPS.test(node.type) || node.type === 'ClassBody';
      this.children(node, { ...outer, scope, isInLoop });
    }
  }

  private children(node: Node, context: Context): void {
    const children = childrenOf(node).sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
    for (const child of children) {
      const isStatement = /(Statement|Declaration)$/.test(child.type) && node.type !== 'LabeledStatement';
      const isAlone = BODIES.some((key) => Reflect.get(node, key) === child);
      const isListed = BODIES.some((key) => Array.isArray(Reflect.get(node, key)));
      const stops = isStatement && (isAlone || isListed) && context.scope.owner.isFollowed && !this.isSilent(child);
      if (stops) this.insert(child.start, `${isAlone ? '{' : ''}${this.siteAt(child, context)}`);
      if (!this.isLoopGuard(child)) this.visit(child, node, context);
      if (stops && isAlone) this.insert(child.end, '}');
    }
  }

  private isLoopGuard(node: Node): boolean {
    return node.type === 'IfStatement' && this.source.startsWith(LOOP_GUARD, node.consequent.start ?? 0);
  }

  private isSilent(node: Node): boolean {
    return SILENT.test(node.type) || this.isLoopGuard(node);
  }

  /** Adds a site, and gives the arguments by which code reports it. */
  private addSite(node: Node, { scope, depth }: Context): string {
    const line = lineOf(node);
    const site = this.tables.sites.push({ line, endLine: Math.max(line, lastOwnLine(node)), scope }) - 1;
    return `__call${depth},${site},${ACCESS}`;
  }

  private siteAt(node: Node, context: Context): string {
    return `;${PROBE}.tracer.isOn&&${PROBE}.reach(${this.addSite(node, context)});`;
  }

  private yield(node: Node & { type: 'YieldExpression' }, context: Context): void {
    const call = `__call${context.depth}`;
    this.insert(node.start, `${PROBE}.resume(${this.addSite(node, context)},`);
    if (node.argument) {
      this.insert(node.argument.start, ` ${PROBE}.suspend(${call},`);
      this.visit(node.argument, node, context);
    } else this.insert(node.end, ` ${PROBE}.suspend(${call}`);
    this.insert(node.end, '))');
  }

  private function(node: FunctionNode, parent: Node, outer: Context): void {
    if ('key' in node && 'computed' in node && node.computed) this.visit(node.key, node, outer);
    for (const parameter of node.params) this.visit(parameter, node, { ...outer, isInLoop: true });
    const mentioned = new Set<string>();
    const info = this.body(node, nameOf(node, parent) ?? ANONYMOUS, node.params.flatMap(boundNames), outer, mentioned);
    const isArrow = node.type === 'ArrowFunctionExpression';
    for (const name of info.scope.names) mentioned.delete(name);
    if (!isArrow) mentioned.delete('this');
    // A module's own variables are saved with every checkpoint, and need no such care.
    const enclosing = new Set(['this']);
    for (let scope = outer.scope; scope.parent; scope = scope.parent)
      for (const name of scope.names) enclosing.add(name);
    info.captured = [...mentioned].filter((name) => enclosing.has(name) || isPrivateField(name));
    info.isRepeated = outer.isInLoop || info.captured.some(isPrivateField);
    for (const name of mentioned) if (isArrow || !isPrivateField(name)) outer.mentioned.add(name);
  }

  private body(
    node: FunctionNode | Program,
    name: string,
    parameters: string[],
    outer: Context | undefined,
    mentioned = new Set<string>(),
  ): FunctionInfo {
    const body = node.type === 'Program' ? node : node.body;
    const statements = body.type === 'Program' || body.type === 'BlockStatement' ? body.body : undefined;
    const [hoisted, declared] = [statements?.flatMap(hoistedNames) ?? [], blockNames(statements ?? [])];
    // A function's body may declare a name twice, but not once it lies inside a `try`.
    const mayBeWrapped = new Set([...hoisted, ...declared]).size === new Set(hoisted).size + declared.length;
    const startsTask =
      outer !== undefined && TASK_START.test(this.source.slice(body.start ?? 0, (body.start ?? 0) + 40));
    const isFollowed = mayBeWrapped && !startsTask && !isPackagePath(this.file);
    const isGenerator = 'generator' in node && node.generator === true;
    const starter = outer?.scope.owner.startsTask && isGenerator ? outer.scope.owner : undefined;
    const identity = {
      file: this.file,
      name: starter?.name ?? name,
      header: starter?.header ?? (outer ? lineOf(node) : 0),
    };
    const info = {
      ...identity,
      captured: [],
      isRepeated: false,
      isFollowed,
      isGenerator,
      startsTask,
    } as object as FunctionInfo;
    info.scope = { names: [...new Set([...parameters, ...hoisted, ...declared])], parent: outer?.scope, owner: info };
    const depth = outer ? outer.depth + 1 : 0;
    const context = { scope: info.scope, depth, isInLoop: false, mentioned };
    const call = `__call${depth}`;
    const number = this.tables.functions.push(info) - 1;
    const entry = `${call}=${PROBE}.enter(${number},${outer ? `__call${outer.depth}` : 'void 0'},${ACCESS});`;
    const isWrapped = isFollowed || (mayBeWrapped && isGenerator);
    const [opening, closing] = isWrapped
      ? [`let ${call};try{${entry}`, `}finally{${PROBE}.leave(${call})}`]
      : [`const ${entry}`, ''];
    if (statements) {
      const inset = body.type === 'Program' ? 0 : 1;
      // A directive such as "use strict" counts only while it comes first.
      const directive = 'directives' in body ? body.directives.at(-1) : undefined;
      this.insert(directive?.end ?? (inset && (body.start ?? 0) + inset), `;${opening}`);
      this.children(body, context);
      this.insert(inset ? (body.end ?? 0) - inset : this.source.length, (inset ? '' : '\n') + closing);
    } else {
      this.insert(body.start, `{${opening}${isFollowed ? this.siteAt(body, context) : ''}return `);
      this.visit(body, node, context);
      this.insert(body.end, `${closing}}`);
    }
    return info;
  }
}

/** The last line of a statement before any function or statement inside it, which have sites of their own. */
function lastOwnLine(root: Node): number {
  let last = root.loc?.end.line ?? 0;
  const search = (node: Node): void => {
    for (const child of childrenOf(node)) {
      if (isFunction(child) || child.type.endsWith('Statement')) last = Math.min(last, lineOf(child) - 1);
      else search(child);
    }
  };
  search(root);
  return last;
}

/** Makes the debugger's version of a bundle. The code refers to its functions and sites by their numbers here. */
export class Instrumenter {
  readonly functions: FunctionInfo[] = [];
  readonly sites: Site[] = [];
  private readonly known = new Map<string, { source: string; rewritten: string }>();

  instrument(bundle: Bundle): Bundle {
    const texts = Object.entries(bundle.texts).map(([file, source]) => [
      file,
      CODE_FILE.test(file) ? this.rewrite(file, source) : source,
    ]);
    return { ...bundle, texts: Object.fromEntries(texts) };
  }

  private rewrite(file: string, source: string): string {
    const known = this.known.get(file);
    if (known?.source === source) return known.rewritten;
    const rewritten = new ModuleRewriter(file, source, this).rewrite();
    this.known.set(file, { source, rewritten });
    return rewritten;
  }
}
