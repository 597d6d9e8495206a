import * as monaco from 'monaco-editor/editor';

const words = (text: string): string[] => text.split(' ');

const KEYWORDS = words(
  'break case const continue default discard do else false flat for highp if in inout lowp mediump out precision return struct switch true uniform while',
);
const TYPES = words(
  'bool float int uint void vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D',
);
const BUILT_INS = words(
  'abs acos asin atan ceil clamp cos cross dFdx dFdy degrees distance dot exp exp2 floor fract fwidth inverse length log log2 max min mix mod normalize pow radians reflect round sign sin smoothstep sqrt step tan texelFetch texture textureSize transpose gl_FragCoord gl_Position gl_VertexID',
);

/** Monaco ships no GLSL. */
export function registerGlsl(): void {
  const { languages } = monaco;
  languages.register({ id: 'glsl' });
  languages.setLanguageConfiguration('glsl', {
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: [
      ['{', '}'],
      ['[', ']'],
      ['(', ')'],
    ],
  });
  languages.setMonarchTokensProvider('glsl', {
    keywords: KEYWORDS,
    types: TYPES,
    builtIns: BUILT_INS,
    tokenizer: {
      root: [
        [/\/\/.*/, 'comment'],
        [/\/\*/, 'comment', '@comment'],
        [/^\s*#\s*\w+/, 'keyword'],
        [
          /[A-Za-z_]\w*/,
          { cases: { '@keywords': 'keyword', '@types': 'type', '@builtIns': 'predefined', '@default': 'identifier' } },
        ],
        [/(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[uf]?/, 'number'],
      ],
      comment: [
        [/\*\//, 'comment', '@pop'],
        [/./, 'comment'],
      ],
    },
  });
  languages.registerCompletionItemProvider('glsl', {
    provideCompletionItems(model, position) {
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
      const { Keyword, Struct, Variable, Function: Call } = languages.CompletionItemKind;
      const declared = Array.from(
        model.getValue().matchAll(/\b(?:float|int|bool|[ibu]?vec\d|mat\d|sampler2D)\s+(\w+)/g),
        ([, name]) => name,
      );
      const groups = [
        [KEYWORDS, Keyword],
        [TYPES, Struct],
        [BUILT_INS, Call],
        [[...new Set(declared)], Variable],
      ] as const;
      return {
        suggestions: groups.flatMap(([names, kind]) =>
          names.map((label) => ({ label, kind, range, insertText: label })),
        ),
      };
    },
  });
}
