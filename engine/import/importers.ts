import { asepriteImporter } from './aseprite/importer';
import { defold } from './defold/importer';
import type { Importer } from './job';
import { ldtkImporter } from './ldtk/importer';
import { sheetImporter } from './sheets/importer';
import { tiledImporter } from './tiled/importer';

/** Every foreign format. Each is a folder beside this file. The first that recognizes a file gets it. */
export const IMPORTERS: readonly Importer[] = [defold, ldtkImporter, tiledImporter, sheetImporter, asepriteImporter];
