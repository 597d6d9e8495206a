import { defold } from './defold/importer';
import type { Importer } from './job';

/** Every foreign format. Each is a folder beside this file. The first that recognizes a file gets it. */
export const IMPORTERS: readonly Importer[] = [defold];
