// Reads what the names of a Lua file stand for. It works on tokens, so a file that is being typed still has an outline.
import { type Token, tokenize } from '@diorama/engine/scripting/lua/tokens';

/**
 * A variable, and then the keys that lead on from it. The variable is a global's name, `#` and the offset of a local's
 * declaration, `@` and the name of a module, or `return` for what the file returns.
 */
export type NamePath = readonly string[];

export interface LuaOutline {
  /** Each name in the text, and each string that names a module. */
  uses: { token: Token; path: NamePath }[];
  /** By joined path: where it is declared or assigned. */
  definitions: Map<string, Token[]>;
  /** By joined path: what it was set to, if that is another name or a module. */
  aliases: Map<string, NamePath>;
}

export const keyOf = (path: NamePath): string => path.join(' ');

const VALUE_WORDS = new Set(['nil', 'true', 'false', 'end', 'break']);
const KEYWORDS = new Set([
  ...VALUE_WORDS,
  ...'and do else elseif for function goto if in local not or repeat return then until while'.split(' '),
]);

/** A block or a pair of brackets. */
interface Level {
  opener: string;
  locals: Map<string, NamePath>;
  /** Locals that come into scope when their statement ends. */
  waiting: [name: string, path: NamePath][];
  /** Of a table constructor: what its fields belong to. */
  table?: NamePath;
  /** Of a `repeat` block: its condition has begun, and still sees its locals. */
  isEnding?: boolean;
}

const newLevel = (opener: string, table?: NamePath): Level => ({ opener, locals: new Map(), waiting: [], table });

class OutlineReader {
  readonly outline: LuaOutline = { uses: [], definitions: new Map(), aliases: new Map() };
  private readonly tokens: Token[];
  private readonly levels = [newLevel('file')];
  private at = 0;
  /** What the expression that starts at this token is assigned to. */
  private assigned: { at: number; path: NamePath } | undefined;

  constructor(source: string) {
    this.tokens = tokenize(source);
    while (this.at < this.tokens.length) this.step();
  }

  private get level(): Level {
    return this.levels[this.levels.length - 1];
  }

  private is(text: string, at = this.at): boolean {
    return this.tokens[at]?.text === text && this.tokens[at].kind !== 'string';
  }

  private isName(at = this.at): boolean {
    return this.tokens[at]?.kind === 'name' && !KEYWORDS.has(this.tokens[at].text);
  }

  /** A word that follows a whole value, and is no operator, begins the next statement. */
  private startsStatement(): boolean {
    const [before, token] = [this.tokens[this.at - 1], this.tokens[this.at]];
    if (!before || token.kind !== 'name' || this.is('and') || this.is('or')) return false;
    if (before.kind === 'name') return this.isName(this.at - 1) || VALUE_WORDS.has(before.text);
    return before.kind !== 'symbol' || [')', ']', '}', '...', ';'].includes(before.text);
  }

  private endStatement(): void {
    if (this.level.isEnding) this.levels.pop();
    for (const [name, path] of this.level.waiting.splice(0)) this.level.locals.set(name, path);
  }

  private close(): void {
    if (this.levels.length > 1) this.levels.pop();
  }

  private step(): void {
    if (this.startsStatement() && !this.is('do')) this.endStatement();
    const target = this.assigned?.at === this.at ? this.assigned.path : undefined;
    if (this.isName()) {
      this.readName(target);
      return;
    }
    const { kind, text } = this.tokens[this.at++];
    if (kind === 'string') return;
    if (text === 'local') this.readLocal();
    else if (text === 'function') this.readFunction();
    else if (text === 'for') this.readLoop();
    else if (text === 'do') this.openBody();
    else if (text === 'until') this.level.isEnding = this.level.opener === 'repeat';
    else if (text === 'goto') this.at++;
    else if (text === 'return' && this.levels.length === 1) this.assigned = { at: this.at, path: ['return'] };
    if (['end', 'else', 'elseif', ')', ']', '}'].includes(text)) this.close();
    if (['then', 'else', 'repeat', '(', '[', '{'].includes(text)) this.levels.push(newLevel(text, target));
  }

  /** The body of a `for` is the level that its head has opened. */
  private openBody(): void {
    const isLoop = this.level.opener === 'for';
    this.endStatement();
    if (isLoop) this.level.opener = 'do';
    else this.levels.push(newLevel('do'));
  }

  private define(token: Token, path: NamePath): void {
    const { definitions } = this.outline;
    if (!definitions.get(keyOf(path))?.push(token)) definitions.set(keyOf(path), [token]);
  }

  /** Reads a list of new names, with any attributes such as `<const>`. */
  private declare(): [name: string, path: NamePath][] {
    const names: [string, NamePath][] = [];
    while (this.isName()) {
      const token = this.tokens[this.at++];
      const path = [`#${token.start}`];
      this.define(token, path);
      this.outline.uses.push({ token, path });
      names.push([token.text, path]);
      if (this.is('<')) this.at += 3;
      if (!this.is(',')) break;
      this.at++;
    }
    return names;
  }

  private readLocal(): void {
    const isFunction = this.is('function');
    if (isFunction) this.at++;
    const names = this.declare();
    this.level.waiting.push(...names);
    if (this.is('=') && names.length > 0) this.assigned = { at: this.at + 1, path: names[0][1] };
    else this.endStatement();
    if (isFunction) this.readParameters();
  }

  private readLoop(): void {
    this.levels.push({ ...newLevel('for'), waiting: this.declare() });
  }

  private readFunction(): void {
    const path = this.isName() ? this.readPath() : undefined;
    const isMethod = path && this.is(':', this.at - 2);
    if (path) this.define(this.tokens[this.at - 1], path);
    this.readParameters();
    if (isMethod) this.level.locals.set('self', path.slice(0, -1));
  }

  private readParameters(): void {
    if (this.is('(')) this.at++;
    const locals = new Map(this.declare());
    // Each function of a script gets the same `self`, so they share its fields.
    const self = locals.get('self');
    if (self) this.outline.aliases.set(keyOf(self), ['#self']);
    if (this.is('...')) this.at++;
    if (this.is(')')) this.at++;
    this.levels.push({ ...newLevel('function'), locals });
  }

  private readModule(): NamePath | undefined {
    const bracket = Number(this.is('(', this.at + 1));
    const token = this.tokens[this.at + 1 + bracket];
    if (!this.is('require') || token?.kind !== 'string' || (bracket && !this.is(')', this.at + 3))) return undefined;
    this.at += 2 + 2 * bracket;
    this.outline.uses.push({ token, path: [`@${token.text}`] });
    return [`@${token.text}`];
  }

  private readPath(): NamePath {
    let path = this.readModule();
    if (!path) {
      const token = this.tokens[this.at++];
      path = this.levels.findLast(({ locals }) => locals.has(token.text))?.locals.get(token.text) ?? [token.text];
      this.outline.uses.push({ token, path });
    }
    for (; (this.is('.') || this.is(':')) && this.isName(this.at + 1); this.at += 2) {
      const token = this.tokens[this.at + 1];
      path = [...path, token.text];
      this.outline.uses.push({ token, path });
    }
    return path;
  }

  private readName(target: NamePath | undefined): void {
    // A member of a call's result or of an item cannot be traced.
    if (this.is('.', this.at - 1) || this.is(':', this.at - 1)) {
      this.at++;
      return;
    }
    const isAssignment = (): boolean => this.is('=') && !this.is('=', this.at + 1);
    const isKey = this.level.opener === '{' && this.is('=', this.at + 1) && !this.is('=', this.at + 2);
    const owner = this.level.table ?? [`#${this.tokens[this.at].start}`];
    let path = isKey ? [...owner, this.tokens[this.at++].text] : this.readPath();
    if (isAssignment()) {
      const [root, ...keys] = path;
      if (keys.length > 0 && this.outline.aliases.get(root)?.[0] === '#self') path = ['#self', ...keys];
      if (keys.length > 0 || !root.startsWith('#')) this.define(this.tokens[this.at - 1], path);
      this.assigned = { at: this.at + 1, path };
    } else if (target && !['(', '[', '{'].some((text) => this.is(text)) && !this.outline.aliases.has(keyOf(target))) {
      this.outline.aliases.set(keyOf(target), path);
    }
  }
}

export const outlineOf = (source: string): LuaOutline => new OutlineReader(source).outline;
