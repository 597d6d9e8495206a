import { readCopiedCells, readSheet } from '@diorama/engine/document/io/sheet';
import { expect, test } from 'vitest';
import { pasteByKey, pasteInPlace } from './paste-cells';

const SHEET = readSheet('key,name,price:integer\nstick,Stick,1\nsword,Sword,9\n');
const linesOf = ({ header, rows }) => [header, ...rows].map(String);

test('text with no tab is one cell, and a quoted cell of a block keeps its lines', () => {
  expect(readCopiedCells('two\nlines')).toBeUndefined();
  expect(readCopiedCells('a\t"two\r\nlines"\r\n')).toEqual([['a', 'two\nlines']]);
});

test('rows go by their keys, and under a header their cells go by name', () => {
  expect(linesOf(pasteByKey(SHEET, readCopiedCells('sword\tBlade\n\t\naxe\tAxe\t5')))).toEqual([
    'key,name,price:integer',
    'stick,Stick,1',
    'sword,Blade,9',
    'axe,Axe,5',
  ]);
  expect(linesOf(pasteByKey(SHEET, readCopiedCells('Key\tsold:boolean\tPrice\nstick\tyes\t2')))).toEqual([
    'key,name,price:integer,sold:boolean',
    'stick,Stick,2,yes',
    'sword,Sword,9',
  ]);
  expect(linesOf(pasteByKey(readSheet('key,name'), readCopiedCells('key\tn:number\na\t1')))).toEqual([
    'key,n:number',
    'a,1',
  ]);
});

test('cells fill the rows that are shown, and a block that does not fit is refused', () => {
  const block = readCopiedCells('Blade\t7');
  expect(linesOf(pasteInPlace(SHEET, block, [1], 1)).slice(1)).toEqual(['stick,Stick,1', 'sword,Blade,7']);
  expect(pasteInPlace(SHEET, block, [0, 1], 2)).toContain('do not fit');
  expect(pasteByKey(SHEET, readCopiedCells('a\tb\tc\td'))).toContain('Copy their header');
});
