import { parse } from '@babel/parser';
import type { CallExpression, Node, Program } from '@babel/types';
import { camelCase } from '../../../base/letter-case';
import { messageOf } from '../../../base/problem';
import type { Fields } from '../../../document/schema/fields';
import {
  type ComponentType,
  defineComponentType,
  type ScriptVocabulary,
  type TextAnalysis,
} from '../../../document/schema/schema';
import { featuresNamedBy, spawningCallsOf } from '../../api/vocabulary';
import { awaits } from './async';
import { compile } from './compile';
import { Declarations, propertyOf } from './declarations';
import { declaredExtension } from './extensions';
import { importsIn, type ModuleAnalysis, needsOf, sourceOf } from './imports';
import { DeclarationError, docOf, lineOf, ownNodes, walk } from './syntax';
import { declaredTool } from './tools';

type Findings = NonNullable<TextAnalysis['findings']>;

/** What can spawn objects or add components. */
const SPAWNING_NAMES = ['Commands', 'GetWorld', 'getWorld', '*'];

const errorAt = (node: Node, message: string): Findings[number] => ({ severity: 'error', line: lineOf(node), message });

export const topLevelAwaits = (program: Program): Findings =>
  ownNodes(program)
    .filter(awaits)
    .map((node) => errorAt(node, 'A module cannot await as it loads. Move this into an async function, such as init.'));

export function syntaxError(error: unknown): Findings[number] {
  const line = (error as { loc?: { line: number } }).loc?.line;
  return { severity: 'error', line, message: `Syntax error: ${messageOf(error).replace(/\.? \(\d+:\d+\)$/, '')}.` };
}

function ownType(name: string, doc: string, fields: Fields): ComponentType {
  return defineComponentType({ name, label: name, doc, icon: 'puzzle', category: 'This project', fields });
}

function declaredType(
  declarations: Declarations,
  call: CallExpression,
  path: string,
  doc: string | undefined,
): ComponentType {
  const [first, second] = call.arguments;
  const name = first && declarations.valueOf(first);
  if (typeof name !== 'string' || !/^[A-Za-z]\w*$/.test(name)) {
    throw new DeclarationError(
      call,
      "Name the component with one word, as in defineComponent('Health', { points: 3 }).",
    );
  }
  const fields = second ? declarations.fieldsOf(second) : {};
  return ownType(name, doc ?? `Declared in ${path}.`, fields);
}

/** A system that is neither exported nor mentioned again can never run. */
function idleSystems({ body }: Program, nodes: readonly Node[], declarations: Declarations): Findings {
  const isSystem = (node?: Node | null): boolean =>
    node?.type === 'CallExpression' && declarations.libraryName(node.callee) === 'defineSystem';
  const isUsedOnce = (id: Node): boolean =>
    id.type === 'Identifier' &&
    nodes.filter((node) => node.type === 'Identifier' && node.name === id.name).length === 1;
  const idle = body.flatMap((statement): Node[] => {
    if (statement.type === 'ExpressionStatement') return isSystem(statement.expression) ? [statement] : [];
    return statement.type === 'VariableDeclaration'
      ? statement.declarations.filter(({ id, init }) => isSystem(init) && isUsedOnce(id))
      : [];
  });
  const message =
    'This system never runs. Export it to run it every step, or pass it to addStartupSystem to run it once.';
  return idle.map((node) => ({ severity: 'warning', line: lineOf(node), message }));
}

/** `self` has its file and its properties before it gets its state, so state of such a name would be lost. */
function takenStateNames(script: Node, fields: Fields = {}): Findings {
  const state = script.type === 'ObjectExpression' ? propertyOf(script, 'state') : undefined;
  if (state?.type !== 'ObjectExpression') return [];
  return ['file', ...Object.keys(fields)].flatMap((name): Findings => {
    const value = propertyOf(state, name);
    const message = `self.${name} is the script's ${name === 'file' ? 'own path' : 'property'}. Give this state another name.`;
    return value ? [{ severity: 'error', line: lineOf(value), message }] : [];
  });
}

function exportsSetup({ body }: Program): boolean {
  return body.some((statement) => {
    if (statement.type !== 'ExportNamedDeclaration') return false;
    const { declaration, specifiers } = statement;
    const ids =
      declaration?.type === 'VariableDeclaration'
        ? declaration.declarations.map(({ id }) => id)
        : [declaration && 'id' in declaration ? declaration.id : null];
    return [...ids, ...specifiers.map(({ exported }) => exported)].some(
      (id) => id?.type === 'Identifier' && id.name === 'setup',
    );
  });
}

/** What a module declares, and what it asks of a game. `nodes` are all of the program's. */
export function analyzeProgram(
  path: string,
  program: Program,
  nodes: readonly Node[],
  features: readonly ScriptVocabulary[],
): TextAnalysis {
  const specifiers = new Set<Node | undefined>(program.body.map(sourceOf));
  const declarations = new Declarations(program);
  const findings = idleSystems(program, nodes, declarations);
  const componentTypes: NonNullable<TextAnalysis['componentTypes']> = [];
  const tools: NonNullable<TextAnalysis['tools']> = [];
  let fields: TextAnalysis['fields'];

  for (const statement of program.body) {
    for (const node of walk(statement)) {
      if (node.type !== 'CallExpression') continue;
      const name = declarations.libraryName(node.callee);
      try {
        if (name === 'defineComponent')
          componentTypes.push({ type: declaredType(declarations, node, path, docOf(statement)), line: lineOf(node) });
        if (name === 'defineExtension')
          componentTypes.push({
            type: declaredExtension(declarations, node, docOf(statement) ?? `Declared in ${path}.`, features),
            line: lineOf(node),
          });
        if (name === 'defineTool') tools.push(declaredTool(declarations, statement, node));
        const script =
          name === 'defineScript' && node.arguments[0] ? declarations.resolve(node.arguments[0]) : undefined;
        const properties = script?.type === 'ObjectExpression' ? propertyOf(script, 'properties') : undefined;
        if (properties) fields = declarations.fieldsOf(properties);
        if (script) findings.push(...takenStateNames(script, fields));
      } catch (error) {
        if (!(error instanceof DeclarationError)) throw error;
        findings.push({ severity: 'error', line: error.line, message: error.message });
      }
    }
  }
  const used = nodes.flatMap((node) => declarations.libraryName(node) ?? []);
  const spawningCalls = spawningCallsOf(features).map(camelCase);
  return {
    fields,
    componentTypes,
    ...(tools.length > 0 && { tools }),
    findings,
    mentions: nodes.flatMap((node) =>
      node.type === 'StringLiteral' && !specifiers.has(node) && /\.\w+$/.test(node.value) ? node.value : [],
    ),
    features: ['typescript', ...featuresNamedBy(features, used)],
    typeNames: used.filter((name) => /^[A-Z]/.test(name)),
    isDynamic:
      exportsSetup(program) ||
      used.some((name) => SPAWNING_NAMES.includes(name)) ||
      nodes.some((node) => node.type === 'Identifier' && spawningCalls.includes(node.name)),
  };
}

function analyzeSource(source: string, path: string, features: readonly ScriptVocabulary[]): ModuleAnalysis {
  const { program } = parse(source, { sourceType: 'module', plugins: ['typescript'] });
  const nodes = [...walk(program)];
  const analysis = analyzeProgram(path, program, nodes, features);
  const compiled = compile(source, nodes);
  const imports = importsIn(program);
  const dynamicImports = nodes
    .filter(({ type }) => type === 'Import')
    .map((node) => errorAt(node, 'import() is not supported. Import at the top of the file.'));
  return {
    ...analysis,
    findings: [...(analysis.findings ?? []), ...dynamicImports, ...topLevelAwaits(program)],
    needs: needsOf(
      imports.filter(({ isRequire }) => isRequire === undefined),
      path,
    ),
    // Types are stripped, so they may come from a package that has no code. TypeScript's own `require` is not checked.
    imports: imports
      .filter(({ specifier, isRequire }) => isRequire || compiled.includes(`require('${specifier}')`))
      .map((each) => (each.isRequire ? { ...each, certainty: 'guarded' } : each)),
    compiled,
  };
}

/** Parses and compiles a module. None of it runs. */
export function analyzeModule(source: string, path: string, features: readonly ScriptVocabulary[]): ModuleAnalysis {
  if (path.endsWith('.d.ts')) return { compiled: '' };
  try {
    return analyzeSource(source, path, features);
  } catch (error) {
    const finding = syntaxError(error);
    const { line } = finding;
    // Its components keep their names meanwhile, so that scenes still need the file and Play still refuses.
    const names = Array.from(
      source.matchAll(/\bdefine(?:Component\(|Extension\(\s*\{\s*name:)\s*['"](\w+)['"]/g),
      ([, name]) => name,
    );
    const componentTypes = names.map((name) => ({ type: ownType(name, `Declared in ${path}.`, {}), line: line ?? 1 }));
    return { componentTypes, findings: [finding] };
  }
}
