import { messageOf } from '../../base/problem';
import { RESOURCE_KINDS, resourcePath } from '../../compat/defold/path-endings';
import type { Field } from '../../document/schema/fields';
import { wordsOf } from '../../document/schema/fields';
import type { Need, ScriptVocabulary, TextAnalysis } from '../../document/schema/schema';
import { storedPropertyName } from '../api/property-names';
import { featuresNamedBy, spawningCallsOf } from '../api/vocabulary';
import { DeclarationReader } from './declarations';
import { compileAsLua51 } from './lua51/syntax';
import { type Token, tokenize } from './tokens';
import { LuaWasm } from './wasm';

type Findings = NonNullable<TextAnalysis['findings']>;

const ENTITY_MODULE = 'ecs';
const BUILT_IN_MODULES = new Set([
  ENTITY_MODULE,
  'bit',
  'json',
  'socket',
  'math',
  'string',
  'table',
  'utf8',
  'os',
  'coroutine',
  'io',
  'debug',
  'package',
]);

/** Only its compiler is used, and nothing is kept in it. */
let compiler: LuaWasm | undefined;

/** Lua knows such a character only by the number of its first byte. They come with code that is pasted from a web page. */
function strayCharacter(source: string, line: number): string | undefined {
  const token = tokenize(source).find((each) => each.line === line && each.kind === 'symbol' && each.text > '~');
  if (!token) return undefined;
  const code = `U+${token.text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  if (/[\p{Z}\p{C}]/u.test(token.text)) return `the line has an invisible character, ${code}. Type its spaces again.`;
  if (/[‘’“”]/.test(token.text)) return `${token.text} is a curly quote. Use straight ones.`;
  return `${token.text} (${code}) can stand only in a string or a comment. Names take the letters A to Z.`;
}

/** What Lua's own compiler says of the text. Nothing is run. */
function syntaxFindings(source: string): Findings {
  compiler ??= new LuaWasm();
  const { c, main } = compiler;
  const error = compiler.compile(main, source, '=') ? undefined : compiler.readString(main, -1);
  c.lua_settop(main, 0);
  if (error === undefined) return [];
  const [, line = 1, message = error] = /^:(\d+): (.*)$/s.exec(error) ?? [];
  const stray = /<\\\d+>/.test(message) ? strayCharacter(source, Number(line)) : undefined;
  return [{ severity: 'error', line: Number(line), message: `Lua cannot read this: ${stray ?? message}` }];
}

/** Whether a project with Defold's rules can run the text. */
function isLua51(source: string): boolean {
  compiler ??= new LuaWasm();
  const isCompiled = compileAsLua51(compiler, compiler.main, source, '=');
  compiler.c.lua_settop(compiler.main, 0);
  return isCompiled;
}

/**
 * Those of `names` that the source uses as globals, and not as locals or keys. Lua's compiler decides: the source becomes
 * the body of a function beneath locals of these names, and that function's upvalues are the ones that it uses. The
 * function is made, and never called. The source must compile by itself, so that it cannot close the function early.
 */
export function usedGlobals(source: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  compiler ??= new LuaWasm();
  const { c, main } = compiler;
  const wrapped = `local ${names.join(', ')} return function(...) ${source}\nend`;
  const isMade = compileAsLua51(compiler, main, wrapped, '=') && c.lua_pcallk(main, 0, 1, 0, 0, 0) === 0;
  // Wrapping can pass one of Lua's limits on nesting. Carrying a feature too many is then the safe side.
  const upvalues = isMade ? compiler.upvalueNames(main, -1) : names;
  c.lua_settop(main, 0);
  return names.filter((name) => upvalues.includes(name));
}

/** Those of `names` that the source assigns as globals. Beneath a constant of such a name, Lua's compiler refuses it. */
function assignedGlobals(source: string, names: readonly string[]): string[] {
  return names.filter((name) => {
    const [finding] = syntaxFindings(`local ${name} <const> = nil return function(...) ${source}\nend`);
    return finding?.message.includes(`const variable '${name}'`);
  });
}

const isWord = (token: Token | undefined, text: string): boolean => token?.text === text && token.kind !== 'string';

function declaredFields(tokens: Token[], findings: Findings): Record<string, Field> {
  const fields = new Map<string, Field>();
  for (const [i, { line }] of tokens.entries()) {
    if (!['go', '.', 'property', '('].every((text, offset) => isWord(tokens[i + offset], text))) continue;
    try {
      const [name, field] = new DeclarationReader(tokens, i + 3).read();
      if (fields.has(storedPropertyName(name))) throw new Error(`"${name}" is declared twice. Remove one.`);
      fields.set(
        storedPropertyName(name),
        name === storedPropertyName(name) ? field : { ...field, label: wordsOf(name) },
      );
    } catch (error) {
      findings.push({ severity: 'error', line, message: `go.property: ${messageOf(error)}` });
    }
  }
  return Object.fromEntries(fields);
}

/** The names of the modules that are required by a plain string. */
function requiredModules(tokens: Token[]): Token[] {
  return tokens.flatMap((token, i) => {
    if (!isWord(token, 'require') || isWord(tokens[i - 1], '.') || isWord(tokens[i - 1], ':')) return [];
    const isBracketed = isWord(tokens[i + 1], '(');
    const name = tokens[i + (isBracketed ? 2 : 1)];
    return name?.kind === 'string' && (!isBracketed || isWord(tokens[i + 3], ')')) ? [name] : [];
  });
}

function moduleNeed({ text, line }: Token): Need {
  const spell: Need['spell'] = (_importer, target) => {
    const name = target.slice(1, -'.lua'.length);
    // A dot in a module's name stands for a slash, so a path with a dot of its own cannot be required.
    if (name.includes('.')) return undefined;
    return text.includes('/') ? (text.startsWith('/') ? '/' : '') + name : name.replaceAll('/', '.');
  };
  return { paths: [`/${text.replaceAll('.', '/').replace(/^\//, '')}.lua`], line, written: text, spell };
}

/** The files that calls such as `resource.material("/a.material.json")` name. */
function namedResources(tokens: Token[]): NonNullable<TextAnalysis['needs']> {
  return tokens.flatMap(({ kind, text, line }, i) => {
    const isCall = kind === 'string' && isWord(tokens[i - 4], 'resource') && isWord(tokens[i - 1], '(');
    return isCall && text !== '' && Object.hasOwn(RESOURCE_KINDS, tokens[i - 2].text)
      ? { paths: [resourcePath(text)], line, written: text, spell: (_importer: string, target: string) => target }
      : [];
  });
}

export function analyzeLua(source: string, _path: string, features: readonly ScriptVocabulary[]): TextAnalysis {
  const tokens = tokenize(source);
  const declarationFindings: Findings = [];
  const fields = declaredFields(tokens, declarationFindings);
  const syntax = syntaxFindings(source);
  const isReadable = syntax.length === 0 || isLua51(source);
  const required = requiredModules(tokens);
  const words = new Set(tokens.flatMap(({ kind, text }) => (kind === 'name' ? text : [])));
  const candidates = features
    .flatMap(({ carriedWhenNamed = [] }) => carriedWhenNamed)
    .filter((name) => words.has(name));
  const claimable = features.flatMap(({ givesWay, scriptModules = [] }) => (givesWay ? scriptModules : []));
  return {
    fields,
    findings: isReadable
      ? [...syntax.map((each) => ({ ...each, waivedBy: 'defoldRules' })), ...declarationFindings]
      : syntax,
    needs: required
      .filter(({ text }) => !BUILT_IN_MODULES.has(text))
      .map(moduleNeed)
      .concat(namedResources(tokens)),
    mentions: tokens
      .filter(({ kind, text }) => kind === 'string' && text.includes('.'))
      .flatMap(({ text }) => [text, resourcePath(text)]),
    features: isReadable ? featuresNamedBy(features, usedGlobals(source, candidates)) : [],
    claimedNames: assignedGlobals(
      source,
      claimable.filter((name) => words.has(name)),
    ),
    isDynamic:
      required.some(({ text }) => text === ENTITY_MODULE) || spawningCallsOf(features).some((name) => words.has(name)),
  };
}
