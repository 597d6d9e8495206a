import type { ScriptApi } from '@diorama/engine/scripting/api/api';
import * as monaco from 'monaco-editor/editor';
import { type LuaSymbol, luaSymbols, openCall } from './lua-symbols';
import { LUA_INDENTATION, takesKnownName } from './lua-typing';

const LIFECYCLE = {
  init: 'self',
  fixed_update: 'self, dt',
  update: 'self, dt',
  late_update: 'self, dt',
  on_message: 'self, message_id, message, sender',
  on_input: 'self, action_id, action',
  on_reload: 'self',
  final: 'self',
};
const KEYWORDS =
  'and break do else elseif end false for function if in local nil not or repeat return then true until while'.split(
    ' ',
  );
/** How far back signature help looks for an open call. */
const CALL_LINES = 20;

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages;
const KINDS: Record<LuaSymbol['kind'], monaco.languages.CompletionItemKind> = {
  module: Kind.Module,
  function: Kind.Function,
  constant: Kind.Constant,
  message: Kind.Event,
};

/** Completion, hover and signature help for Lua, all from the description that the engine binds. */
export function registerLuaHelp(apis: readonly ScriptApi[]): void {
  const symbols = luaSymbols(apis);
  const lineUpTo = (model: monaco.editor.ITextModel, line: number, column: number): string =>
    model.getLineContent(line).slice(0, column - 1);

  monaco.languages.setLanguageConfiguration('lua', { indentationRules: LUA_INDENTATION });

  monaco.languages.registerCompletionItemProvider('lua', {
    triggerCharacters: ['.', '"'],
    provideCompletionItems(model, position) {
      const { word, startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
      const before = lineUpTo(model, position.lineNumber, startColumn);
      const item = (
        label: string,
        kind: monaco.languages.CompletionItemKind,
        symbol?: LuaSymbol,
      ): monaco.languages.CompletionItem => ({
        ...{ label, kind, range, insertText: label },
        ...(symbol && { detail: symbol.signature, documentation: symbol.doc }),
      });
      const known = [...symbols.values()];
      if (before.endsWith('"')) {
        const wantsMessage = /(hash\(|msg\.post\(.*,\s*)"$/.test(before);
        return {
          suggestions: known
            .filter(({ kind }) => wantsMessage && kind === 'message')
            .map((symbol) => item(symbol.name.slice(1, -1), Kind.Event, symbol)),
        };
      }
      if (!takesKnownName(before)) return { suggestions: [] };
      // Two dots join strings, and name no member.
      const prefix = /(?:\w+\.)+$|(?<!\.)\.$/.exec(before)?.[0] ?? '';
      const members = known.filter(
        ({ name, kind }) => kind !== 'message' && name.startsWith(prefix) && !name.includes('.', prefix.length),
      );
      const suggestions = members.map((symbol) => item(symbol.name.slice(prefix.length), KINDS[symbol.kind], symbol));
      // What this file already says after the same prefix: its locals, or the fields of `self`.
      const seen = model
        .getValue()
        .matchAll(new RegExp(`(?<![\\w.])${prefix.replaceAll('.', '\\.')}([A-Za-z_]\\w*)`, 'g'));
      const names = Array.from(seen, ([, name]) => name);
      // The word being typed is no suggestion, unless it is also somewhere else. Then it is the best one.
      if (names.includes(word)) names.splice(names.indexOf(word), 1);
      const words = new Set([...names, ...(prefix === '' ? KEYWORDS : [])]);
      for (const name of words) {
        if (!symbols.has(prefix + name))
          suggestions.push(item(name, KEYWORDS.includes(name) ? Kind.Keyword : Kind.Variable));
      }
      for (const [name, parameters] of /^(function )?$/.test(before) ? Object.entries(LIFECYCLE) : []) {
        const insertText = `${before === '' ? 'function ' : ''}${name}(${parameters})\n\t$0\nend`;
        suggestions.push({
          label: { label: name, detail: `(${parameters})` },
          kind: Kind.Snippet,
          range,
          insertText,
          insertTextRules: Rule.InsertAsSnippet,
        });
      }
      return { suggestions };
    },
  });

  monaco.languages.registerHoverProvider('lua', {
    provideHover(model, position) {
      const word = model.getWordAtPosition(position);
      const name = word && /"?[\w.]+$/.exec(lineUpTo(model, position.lineNumber, word.endColumn))?.[0];
      const symbol = name ? symbols.get(name.startsWith('"') ? `${name}"` : name) : undefined;
      return symbol && { contents: [{ value: `\`\`\`lua\n${symbol.signature}\n\`\`\`` }, { value: symbol.doc }] };
    },
  });

  monaco.languages.registerSignatureHelpProvider('lua', {
    signatureHelpTriggerCharacters: ['(', ','],
    provideSignatureHelp(model, { lineNumber, column }) {
      const call = openCall(
        model.getValueInRange(new monaco.Range(Math.max(1, lineNumber - CALL_LINES), 1, lineNumber, column)),
      );
      const symbol = call && symbols.get(call.name);
      if (!call || !symbol) return undefined;
      const signatures = [
        {
          label: symbol.signature,
          documentation: symbol.doc,
          parameters: symbol.parameters.map((label) => ({ label })),
        },
      ];
      return { value: { signatures, activeSignature: 0, activeParameter: call.argument }, dispose: () => undefined };
    },
  });
}
