import type { Drawing } from '../../render/drawing';
import { drawnViews } from './views';

export const drawing: Drawing = { views: (world, { alpha, screen }) => drawnViews(world, alpha, screen) };
