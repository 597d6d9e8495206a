import type { CallExpression, Node } from '@babel/types';
import { didYouMean } from '../../../base/suggest';
import type { ToolDeclaration } from '../../../document/schema/schema';
import { type Declarations, nameOf, propertyOf } from './declarations';
import { DeclarationError, docOf, unwrapped } from './syntax';

const KEYS = ['label', 'icon', 'parameters', 'run'];

function exportedNameOf(statement: Node, call: Node): string | undefined {
  if (statement.type === 'ExportDefaultDeclaration')
    return unwrapped(statement.declaration) === call ? 'default' : undefined;
  const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : undefined;
  if (declaration?.type !== 'VariableDeclaration') return undefined;
  const declarator = declaration.declarations.find(({ init }) => init && unwrapped(init) === call);
  return declarator && nameOf(declarator.id);
}

/** What a call of `defineTool` declares. `statement` is the one at the module's top level that holds it. */
export function declaredTool(declarations: Declarations, statement: Node, call: CallExpression): ToolDeclaration {
  const name = exportedNameOf(statement, call);
  if (name === undefined)
    throw new DeclarationError(call, 'Export the tool where it is defined, as in export default defineTool({ … }).');
  const tool = call.arguments[0] && declarations.resolve(call.arguments[0]);
  if (tool?.type !== 'ObjectExpression') throw new DeclarationError(call, 'defineTool takes { label, run }.');
  const keys = tool.properties.map((each) => ('key' in each && nameOf(each.key)) || '...');
  const unknown = keys.find((key) => !KEYS.includes(key));
  if (unknown)
    throw new DeclarationError(
      call,
      `A tool has no "${unknown}".${didYouMean(unknown, KEYS) || ` It may have ${KEYS.join(', ')}.`}`,
    );
  const [label, icon] = ['label', 'icon']
    .map((key) => propertyOf(tool, key))
    .map((node) => node && declarations.valueOf(node));
  if (typeof label !== 'string' || label.trim() === '' || !keys.includes('run'))
    throw new DeclarationError(call, 'A tool needs a label in quotes, and a run function.');
  const parameters = propertyOf(tool, 'parameters');
  // At a depth of 1, since the names that scenes keep for themselves are free here.
  const fields = parameters ? declarations.fieldsOf(parameters, 1) : {};
  return { name, label, doc: docOf(statement), icon: typeof icon === 'string' ? icon : undefined, fields };
}
