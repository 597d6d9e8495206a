import type { Game } from '../../world/game';
import { schema } from './schema';

/** False in an editor's viewport, whose game is not built and so lists no features. Text stands still there. */
export const isPlayed = ({ bundle }: Game): boolean => bundle.features.includes(schema.name);
