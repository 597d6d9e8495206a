import type { Drawing } from '../../render/drawing';
import { YSorter } from './drawing/sorter';

export const drawing: Drawing = { createSorter: () => new YSorter() };
