// The TypeScript that the code editor runs, which Monaco ships without declarations. Only what is used is here.
declare module 'monaco-editor/languages/features/typescript/lib/typescriptServices.js' {
  export interface SourceFile {
    fileName: string;
    getLineAndCharacterOfPosition(position: number): { line: number };
  }
  export interface Diagnostic {
    start?: number;
    messageText: unknown;
  }
  export interface Program {
    getSourceFile(path: string): SourceFile | undefined;
    getSyntacticDiagnostics(file: SourceFile): Diagnostic[];
    getSemanticDiagnostics(file: SourceFile): Diagnostic[];
  }
  export const typescript: {
    convertCompilerOptionsFromJson(json: unknown, base: string): { options: object };
    createSourceFile(path: string, text: string, options: unknown): SourceFile;
    createProgram(roots: string[], options: object, host: object): Program;
    flattenDiagnosticMessageText(text: unknown, newLine: string): string;
  };
}

declare module 'monaco-editor/languages/features/typescript/lib/lib.js' {
  /** By file name, the declarations of JavaScript's own library. */
  export const libFileMap: Record<string, string | undefined>;
}
