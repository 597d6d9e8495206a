import type { Function as FunctionNode, Node } from '@babel/types';

const FUNCTIONS = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

export const isFunction = (node: Node): node is FunctionNode => FUNCTIONS.test(node.type);

/** In source order. */
export function childrenOf(node: Node): Node[] {
  const children = Object.values(node).flat();
  return children.filter((child): child is Node => typeof (child as Node | undefined)?.type === 'string');
}

/** The variables that a parameter or a declaration's left side binds. */
export function boundNames(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'ObjectPattern':
      return node.properties.flatMap((each) => boundNames(each.type === 'RestElement' ? each : each.value));
    case 'ArrayPattern':
      return node.elements.flatMap(boundNames);
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'RestElement':
      return boundNames(node.argument);
    default:
      return [];
  }
}

const declaredBy = (node: Node): string[] =>
  node.type === 'VariableDeclaration' ? node.declarations.flatMap(({ id }) => boundNames(id)) : [];

/** What these statements declare for their own block. */
export function blockNames(statements: readonly Node[]): string[] {
  return statements.flatMap((each) => {
    if (each.type === 'FunctionDeclaration' || each.type === 'ClassDeclaration') return boundNames(each.id);
    return each.type === 'VariableDeclaration' && each.kind !== 'var' ? declaredBy(each) : [];
  });
}

/** What `var` declares anywhere in a function's body. */
export function hoistedNames(node: Node): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? declaredBy(node) : [];
  if (isFunction(node) || node.type.endsWith('Expression')) return [];
  return childrenOf(node).flatMap(hoistedNames);
}

/** What a statement declares for its own parts, other than a function's parameters. */
export function namesScopedTo(node: Node): string[] {
  switch (node.type) {
    case 'BlockStatement':
    case 'StaticBlock':
      return blockNames(node.body);
    case 'SwitchStatement':
      return blockNames(node.cases.flatMap(({ consequent }) => consequent));
    case 'ForStatement':
      return node.init ? blockNames([node.init]) : [];
    case 'ForInStatement':
    case 'ForOfStatement':
      return blockNames([node.left]);
    case 'CatchClause':
      return boundNames(node.param);
    default:
      return [];
  }
}

/** What a call stack calls a function: its own name, or that of what it is assigned to. */
export function nameOf(node: FunctionNode, parent: Node): string | undefined {
  const nameIn = (id: Node | null | undefined): string | undefined => {
    if (id?.type === 'MemberExpression') return nameIn(id.property);
    if (id?.type === 'PrivateName') return `#${id.id.name}`;
    return id?.type === 'Identifier' ? id.name : id?.type === 'StringLiteral' ? id.value : undefined;
  };
  const own = nameIn('key' in node ? node.key : 'id' in node ? node.id : undefined);
  if (parent.type === 'VariableDeclarator') return own ?? nameIn(parent.id);
  if (parent.type === 'AssignmentExpression') return own ?? nameIn(parent.left);
  return own ?? nameIn('key' in parent ? parent.key : undefined);
}
