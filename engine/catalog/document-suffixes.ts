import { hasSuffix, isScenePath, SETTINGS_PATH } from '../base/paths';
import SUFFIXES from './document-suffixes.json';

/** `isDocumentPath` for the features of the catalog, without loading them. `reference.test.ts` writes the list. */
export const hasDocumentSuffix = (path: string): boolean =>
  path === SETTINGS_PATH || isScenePath(path) || hasSuffix(path, SUFFIXES);
