import { pow } from '../../base/math/deterministic';
import { type Quat, quatToEuler, type Vec3, type Vec4 } from '../../base/math/quaternion';
import { tidy } from '../../base/math/scalar';
import { RESOURCE_KINDS, resourcePath } from '../../compat/defold/path-endings';
import { type Field, field } from '../../document/schema/fields';
import type { Token } from './tokens';

const FORMS =
  'Its default must be a number, true, false or a string, or hash, msg.url, resource.material and its kin, vmath.vector3, vmath.vector4 or vmath.quat of plain values.';

/** Reads the arguments of one `go.property` from tokens. It evaluates arithmetic on numbers, and nothing else. */
export class DeclarationReader {
  private readonly tokens: readonly Token[];
  private at: number;

  /** `at` is the opening bracket. */
  constructor(tokens: readonly Token[], at: number) {
    this.tokens = tokens;
    this.at = at;
  }

  /** It throws a sentence for the author. */
  read(): [name: string, field: Field] {
    const name = this.take('(') ? this.string() : undefined;
    if (name === undefined || !/^[A-Za-z]\w*$/.test(name) || !this.take(','))
      throw new Error('Write it like go.property("speed", 200), with a name of letters, digits and underscores.');
    const declared = this.value(name);
    if (!this.take(')')) throw new Error(FORMS);
    return [name, declared];
  }

  /** Moves past these tokens, if they all come next. */
  private take(...texts: string[]): boolean {
    const matches = texts.every(
      (text, i) => this.tokens[this.at + i]?.text === text && this.tokens[this.at + i].kind !== 'string',
    );
    if (matches) this.at += texts.length;
    return matches;
  }

  private string(): string | undefined {
    return this.tokens[this.at]?.kind === 'string' ? this.tokens[this.at++].text : undefined;
  }

  private value(name: string): Field {
    const doc = `The script reads it as self.${name}.`;
    if (this.take('true')) return field.boolean(true, { doc });
    if (this.take('false')) return field.boolean(false, { doc });
    if (this.take('hash')) return field.string(this.textArgument(), { doc, scriptType: 'hash' });
    if (this.take('msg', '.', 'url'))
      return field.string(this.textArgument(), { doc: `An address, like /ship#gun. ${doc}`, scriptType: 'url' });
    for (const [kind, accepts] of Object.entries(RESOURCE_KINDS)) {
      if (this.take('resource', '.', kind))
        return { ...field.asset(accepts, { doc, scriptType: 'hash' }), default: resourcePath(this.textArgument()) };
    }
    if (this.take('vmath', '.', 'vector3')) return field.vec3(this.numbers([0, 0, 0]) as Vec3, { doc });
    if (this.take('vmath', '.', 'vector4')) {
      const parts = this.numbers([0, 0, 0, 0]) as Vec4;
      const isColor = /colou?r|tint/i.test(name) && parts.every((part) => part >= 0 && part <= 1);
      return isColor ? field.color(parts, { doc }) : field.vec4(parts, { doc, step: 0.01 });
    }
    if (this.take('vmath', '.', 'quat')) {
      const [x, y, z] = quatToEuler(this.numbers([0, 0, 0, 1]) as Quat).map(tidy);
      return { ...field.rotation({ doc }), default: x === 0 && y === 0 ? z : [x, y, z] };
    }
    const text = this.string();
    if (text !== undefined) return field.string(text, { doc });
    const value = this.sum();
    return field.number(value, { doc, step: Number.isInteger(value) ? 1 : 0.01 });
  }

  private textArgument(): string {
    if (!this.take('(')) return this.string() ?? this.fail();
    const text = this.string() ?? '';
    return this.take(')') ? text : this.fail();
  }

  /** All of the parts, one for all, or none. */
  private numbers(fallback: number[]): number[] {
    if (!this.take('(')) this.fail();
    if (this.take(')')) return fallback;
    const parts = [this.sum()];
    while (this.take(',')) parts.push(this.sum());
    if (!this.take(')') || (parts.length !== 1 && parts.length !== fallback.length)) this.fail();
    return fallback.map((_, i) => parts[i] ?? parts[0]);
  }

  private sum(): number {
    let value = this.product();
    for (;;) {
      if (this.take('+')) value += this.product();
      else if (this.take('-')) value -= this.product();
      else return Number.isFinite(value) ? value : this.fail();
    }
  }

  private product(): number {
    let value = this.factor();
    for (;;) {
      if (this.take('*')) value *= this.factor();
      else if (this.take('/')) value /= this.factor();
      else return value;
    }
  }

  private factor(): number {
    if (this.take('-')) return 0 - this.factor();
    let value: number;
    if (this.take('math', '.', 'pi')) value = Math.PI;
    else if (this.take('(')) {
      value = this.sum();
      if (!this.take(')')) this.fail();
    } else value = this.tokens[this.at]?.kind === 'number' ? Number(this.tokens[this.at++].text) : this.fail();
    return this.take('^') ? pow(value, this.factor()) : value;
  }

  private fail(): never {
    throw new Error(FORMS);
  }
}
