import type { Drawing } from '../render/drawing';

/** The drawing of every feature, for the editor. An exported game gets only those that it uses. */
export const DRAWINGS: readonly Drawing[] = Object.values(
  import.meta.glob<Drawing>('../{assets,features}/*/drawing.ts', { import: 'drawing', eager: true }),
);
