// The names that TypeScript code can import, read from declarations.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@babel/parser';
import { type Node, traverseFast, VISITOR_KEYS } from '@babel/types';

const statementsOf = (source: string, dts = false): Node[] =>
  parse(source, { sourceType: 'module', plugins: [['typescript', { dts }]] }).program.body;

const MEMBER_NODES = new Set([
  'TSPropertySignature',
  'TSMethodSignature',
  'TSDeclareMethod',
  'ClassProperty',
  'ClassMethod',
]);
/** These hold code, or choose a part of another type, so the names in them are not members. */
const OPAQUE_NODES = new Set(['BlockStatement', 'TSIndexedAccessType', 'TSExpressionWithTypeArguments']);

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

function childrenOf(node: Node): Node[] {
  const isPick = node.type === 'TSTypeReference' && nameOf(node.typeName) === 'Pick';
  const isPrivate = 'accessibility' in node && node.accessibility === 'private';
  if (isPick || isPrivate || OPAQUE_NODES.has(node.type)) return [];
  const keys = VISITOR_KEYS[node.type].filter((key) => node.type !== 'ClassProperty' || key !== 'value');
  return keys.flatMap((key) => Reflect.get(node, key) ?? []).filter(Boolean);
}

/** Every member and every string of a union under a declaration, as a dotted path. */
function membersOf(node: Node, path: string): string[] {
  if (node.type === 'TSLiteralType' && node.literal.type === 'StringLiteral')
    return [`${path} "${node.literal.value}"`];
  const isPublic = MEMBER_NODES.has(node.type) && Reflect.get(node, 'accessibility') !== 'private';
  const name = isPublic ? nameOf(Reflect.get(node, 'key')) : undefined;
  const here = name === undefined ? path : `${path}.${name}`;
  return [...(name === undefined ? [] : [here]), ...childrenOf(node).flatMap((child) => membersOf(child, here))];
}

function declarationsIn(statements: Node[]): [name: string, node: Node][] {
  return statements.flatMap((statement): [string, Node][] => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : undefined;
    const parts = node?.type === 'VariableDeclaration' ? node.declarations : node ? [node] : [];
    return parts.map((part) => [nameOf(Reflect.get(part, 'id')) ?? '', part]);
  });
}

/** The exports of the `declare module` block in a declaration file, with their members. */
export function declaredModule(source: string): string[] {
  const block = statementsOf(source, true).find((node) => node.type === 'TSModuleDeclaration')?.body;
  const declarations = declarationsIn(block?.type === 'TSModuleBlock' ? block.body : []);
  return declarations.flatMap(([name, node]) => [name, ...membersOf(node, name)]);
}

interface Declaration {
  file: string;
  node: Node;
}

/** Follows imports and re-exports from `file` to where `name` is declared. Undefined for a global or a package's type. */
function findDeclaration(file: string, name: string): Declaration | undefined {
  const statements = statementsOf(readFileSync(file, 'utf8'));
  const [, node] = declarationsIn(statements).find(([declared]) => declared === name) ?? [];
  if (node) return { file, node };
  for (const statement of statements) {
    if (statement.type !== 'ImportDeclaration' && statement.type !== 'ExportNamedDeclaration') continue;
    const source = statement.source?.value;
    for (const specifier of source?.startsWith('.') ? statement.specifiers : []) {
      const [outer, inner] =
        specifier.type === 'ImportSpecifier'
          ? [specifier.local, specifier.imported]
          : [Reflect.get(specifier, 'exported'), Reflect.get(specifier, 'local')];
      if (nameOf(outer) === name) return findDeclaration(join(dirname(file), `${source}.ts`), nameOf(inner) ?? name);
    }
  }
  return undefined;
}

function inheritedMembers({ file, node }: Declaration, path: string): string[] {
  const parents = node.type === 'TSInterfaceDeclaration' ? (node.extends ?? []) : [];
  const inherited = parents.flatMap(({ expression, typeParameters }) => {
    const [base, left] = nameOf(expression) === 'Omit' ? (typeParameters?.params ?? []) : [];
    const parent = findDeclaration(file, nameOf(base?.type === 'TSTypeReference' ? base.typeName : expression) ?? '');
    const omitted = left?.type === 'TSLiteralType' && `${path}.${nameOf(left.literal)}`;
    return parent ? inheritedMembers(parent, path).filter((member) => member !== omitted) : [];
  });
  return [...membersOf(node, path), ...inherited];
}

/**
 * The exports of a source file, with their members. `reached` are types that it does not export by name, but whose
 * values it hands out; each is given with the export whose declaration names it.
 */
export function exportedFrom(file: string, reached: Record<string, string>): string[] {
  const names: string[] = [];
  const statements = statementsOf(readFileSync(file, 'utf8'));
  for (const statement of statements)
    traverseFast(
      statement,
      (node) => void (node.type === 'ExportSpecifier' && names.push(nameOf(node.exported) ?? '')),
    );
  names.push(...declarationsIn(statements).map(([name]) => name));
  const describe = (from: string | undefined, name: string): string[] => {
    const declaration = from && findDeclaration(from, name);
    return declaration ? [name, ...inheritedMembers(declaration, name)] : [];
  };
  return [
    ...names.flatMap((name) => describe(file, name)),
    ...Object.entries(reached).flatMap(([name, holder]) => describe(findDeclaration(file, holder)?.file, name)),
  ];
}
