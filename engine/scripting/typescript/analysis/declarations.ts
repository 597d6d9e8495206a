import type { Node, ObjectExpression, Program } from '@babel/types';
import type { Json } from '../../../base/json';
import { checkValue } from '../../../document/schema/field-check';
import { type Field, type Fields, field } from '../../../document/schema/fields';
import { LIBRARY_NAME } from '../schema';
import { explicitField, listField } from './explicit-fields';
import { DeclarationError, docOf, unwrapped } from './syntax';

/** What a component's record in a scene uses for itself. */
const RESERVED_NAMES = ['id', 'key', 'type', 'file', 'enabled'];
const MAX_CONSTANT_DEPTH = 32;
/** Constants that name each other can stand for far more values than a module's text could hold. */
const MAX_EXTRA_VALUES = 100_000;

const ARITHMETIC: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

/** Reads the fields that a module declares from its syntax tree. Nothing of the module is run. */
export class Declarations {
  /** By local name, the name that `diorama` exports it under; `*` for the whole library. */
  private readonly imports = new Map<string, string>();
  private readonly constants = new Map<string, Node>();
  private valuesLeft: number;

  constructor({ body, end }: Program) {
    this.valuesLeft = (end ?? 0) + MAX_EXTRA_VALUES;
    for (const statement of body) {
      if (statement.type === 'ImportDeclaration' && statement.source.value === LIBRARY_NAME) {
        for (const specifier of statement.specifiers) {
          this.imports.set(
            specifier.local.name,
            specifier.type === 'ImportSpecifier' ? (nameOf(specifier.imported) ?? '') : '*',
          );
        }
      }
      const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'const') continue;
      for (const { id, init } of declaration.declarations)
        if (id.type === 'Identifier' && init) this.constants.set(id.name, init);
    }
  }

  /** Like `defineComponent` or `Field.color` for an expression that names part of the library. */
  libraryName(node: Node): string | undefined {
    if (node.type === 'Identifier') return this.imports.get(node.name);
    const owner = node.type === 'MemberExpression' && !node.computed ? this.libraryName(node.object) : undefined;
    const member = node.type === 'MemberExpression' ? nameOf(node.property) : undefined;
    return owner === undefined ? undefined : owner === '*' ? member : `${owner}.${member}`;
  }

  /** The expression that a node stands for, through casts and top-level constants. */
  resolve(node: Node): Node {
    if (--this.valuesLeft < 0)
      throw new DeclarationError(
        node,
        `The constants in these defaults stand for over ${MAX_EXTRA_VALUES} values. Build such data in code.`,
      );
    let current = unwrapped(node);
    for (let depth = 0; current.type === 'Identifier' && depth < MAX_CONSTANT_DEPTH; depth++) {
      current = unwrapped(this.constants.get(current.name) ?? current);
    }
    return current;
  }

  valueOf(source: Node, depth = 0): Json {
    const node = this.resolve(source);
    const inner = (child: Node | null): Json => this.valueOf(child ?? source, depth + 1);
    if (depth < MAX_CONSTANT_DEPTH) {
      if (node.type === 'NumericLiteral' || node.type === 'StringLiteral' || node.type === 'BooleanLiteral')
        return node.value;
      if (node.type === 'NullLiteral') return null;
      if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0].value.cooked ?? '';
      if (node.type === 'UnaryExpression' && node.operator === '-') return -Number(inner(node.argument));
      if (node.type === 'ArrayExpression') return node.elements.map(inner);
      if (node.type === 'ObjectExpression')
        return Object.fromEntries(entriesOf(node).map(({ name, value }) => [name, inner(value)]));
      const compute = node.type === 'BinaryExpression' ? ARITHMETIC[node.operator] : undefined;
      if (compute && node.type === 'BinaryExpression')
        return compute(inner(node.left) as number, inner(node.right) as number);
    }
    throw new DeclarationError(
      source,
      'The editor reads this default without running it. Write it as a literal, or as a constant of this file.',
    );
  }

  fieldsOf(source: Node, depth = 0): Fields {
    const node = this.resolve(source);
    if (depth > MAX_CONSTANT_DEPTH)
      throw new DeclarationError(
        source,
        `These fields hold themselves, or nest over ${MAX_CONSTANT_DEPTH} deep. Flatten them.`,
      );
    if (node.type !== 'ObjectExpression')
      throw new DeclarationError(source, 'Write the fields in { }, each with its default.');
    const fields = entriesOf(node).map(({ name, value, property }) => {
      if (name === '__proto__' || (depth === 0 && RESERVED_NAMES.includes(name))) {
        throw new DeclarationError(
          property,
          `A field cannot be called "${name}", which scenes use for themselves. Rename it.`,
        );
      }
      const declared = this.fieldOf(value, docOf(property) ?? `Declared by the module as ${name}.`, depth);
      const [finding] = declared.kind === 'custom' ? [] : checkValue(declared, declared.default, name);
      if (finding) throw new DeclarationError(property, `The default of ${finding.message}`);
      return [name, declared];
    });
    return Object.fromEntries(fields);
  }

  private fieldOf(source: Node, doc: string, depth: number): Field {
    const node = this.resolve(source);
    if (node.type === 'CallExpression') {
      const kind = this.libraryName(node.callee);
      if (kind === 'Field.list') {
        const [item, ...rest] = node.arguments;
        if (!item || depth > MAX_CONSTANT_DEPTH)
          throw new DeclarationError(node, 'Field.list takes what one item is, as in Field.list(Field.point()).');
        return listField(
          node,
          this.fieldOf(item, doc, depth + 1),
          rest.map((argument) => this.valueOf(argument)),
          doc,
        );
      }
      if (kind?.startsWith('Field.'))
        return explicitField(
          node,
          kind,
          node.arguments.map((argument) => this.valueOf(argument)),
          doc,
        );
    }
    if (node.type === 'ObjectExpression' && node.properties.length > 0) {
      const fields = this.fieldsOf(node, depth + 1);
      const isVector = Object.entries(fields).every(([name, { kind }]) => name.length === 1 && kind === 'number');
      return field.record(fields, { doc, widget: isVector ? 'inline' : 'group' });
    }
    const value = this.valueOf(source);
    if (typeof value === 'number') return field.number(value, { doc, step: Number.isInteger(value) ? 1 : 0.01 });
    if (typeof value === 'boolean') return field.boolean(value, { doc });
    if (typeof value === 'string') return field.string(value, { doc });
    return field.custom(value, { doc, widget: 'json', fault: () => undefined });
  }
}

export function nameOf(key: Node): string | undefined {
  if (key.type === 'Identifier') return key.name;
  return key.type === 'StringLiteral' ? key.value : undefined;
}

/** The value of one plainly named property, if the object has it. */
export function propertyOf({ properties }: ObjectExpression, name: string): Node | undefined {
  return properties.flatMap((each) =>
    each.type === 'ObjectProperty' && nameOf(each.key) === name ? each.value : [],
  )[0];
}

function entriesOf({ properties }: ObjectExpression): { name: string; value: Node; property: Node }[] {
  return properties.map((property) => {
    const name = property.type === 'ObjectProperty' && !property.computed ? nameOf(property.key) : undefined;
    if (name === undefined || property.type !== 'ObjectProperty')
      throw new DeclarationError(property, 'Write each field as name: default.');
    return { name, value: property.value, property };
  });
}
