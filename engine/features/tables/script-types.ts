import { hasSuffix } from '../../base/paths';
import { keyOf, readSheet } from '../../document/io/sheet';
import type { ScriptTypes } from '../../document/model/script-types';
import { type Column, columnsOf } from './columns';
import { DATA_TABLE_SUFFIX } from './schema';

const TYPES = {
  key: 'string',
  text: 'string',
  file: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
};

function memberOf({ name, type, choices, isList }: Column): string {
  const item = type === 'choice' ? choices.map((each) => JSON.stringify(each)).join(' | ') : TYPES[type];
  return `      ${name}: ${isList ? `Array<${item}>` : item};`;
}

function declarationOf(path: string, text: string): string[] {
  const { header, rows } = readSheet(text);
  const keys = [...new Set(rows.map(keyOf).filter(Boolean))].sort();
  return [
    `    ${JSON.stringify(path)}: {`,
    `      key:${keys.map((key) => `\n        | ${JSON.stringify(key)}`).join('') || ' never'}\n      ;`,
    ...columnsOf(header).flatMap((column) => (column ? memberOf(column) : [])),
    '    };',
  ];
}

export const scriptTypes: ScriptTypes = {
  declarations: `/** By its path, a row of each of the project's data tables. */
interface Tables {}
type TableRow<Path> = Path extends keyof Tables ? Tables[Path] : { key: string; [column: string]: unknown };
type TablePath<Path extends string> = string extends Path ? Path : [keyof Tables] extends [never] ? Path : Path extends keyof Tables ? Path : keyof Tables;`,
  functions: {
    'tables.get': [
      '<Path extends string, Key extends string>(path: TablePath<Path>, key: string extends Key ? Key : Key extends TableRow<Path>["key"] ? Key : TableRow<Path>["key"]): string extends Key ? TableRow<Path> | undefined : TableRow<Path>',
    ],
    'tables.rows': ['<Path extends string>(path: TablePath<Path>): TableRow<Path>[]'],
  },
  projectDeclarations({ files }) {
    const paths = [...files.keys()].filter((path) => hasSuffix(path, [DATA_TABLE_SUFFIX])).sort();
    const members = paths.flatMap((path) => {
      const file = files.get(path);
      return file?.kind === 'text' ? declarationOf(path, file.text) : [];
    });
    return members.length > 0 ? ['  interface Tables {', ...members, '  }'] : [];
  },
};
