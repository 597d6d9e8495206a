import { own } from '../../base/json';
import { hasSuffix, IMAGE_SUFFIXES } from '../../base/paths';
import { ATLAS_SUFFIX } from '../atlas/format';

/** Text that shows as it is written, wherever in markup it is put. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[[\]]/g, (bracket) => (bracket === '[' ? '[lb]' : '[rb]'));

/** Fills each `{name}` with its value, escaped. One that `values` lacks stays as it is. */
export const formatMarkup = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{(\w+)\}/g, (placeholder, name: string) => escapeMarkup(own(values, name) ?? placeholder));

/** Whether an `[img]` tag can name it. */
export const isPicturePath = (path: string): boolean => hasSuffix(path, [...IMAGE_SUFFIXES, ATLAS_SUFFIX]);

const PICTURE_TAG = /(\[img(?:[= ][^[\]]*)?\])(\/[^[\]#]+)(?=(?:#[^[\]]*)?\[\/img\])/g;

/** Puts what `map` gives in place of the path in each `[img]` tag. */
export const mapPicturePaths = (text: string, map: (path: string) => string): string =>
  text.includes('[img')
    ? text.replace(PICTURE_TAG, (_, tag: string, path: string) => tag + (isPicturePath(path) ? map(path) : path))
    : text;
