import type { Orientation } from '@diorama/engine/features/tilemap/cell';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { canvasOf, chooseTool, reorientStamp, type TileTool, usePainting } from './painting';

const isEnabled = (editor: Editor): boolean => canvasOf(editor) !== undefined;

const tool = (name: TileTool, label: string, icon: string, key: string): Action => ({
  id: `tiles.${name}`,
  label,
  icon,
  shortcuts: [key],
  isEnabled,
  isChecked: ({ store }) => store.getState().tool === 'paint' && usePainting.getState().tool === name,
  run: (editor) => chooseTool(editor, name),
});

const turn = (change: keyof Orientation, label: string, icon: string, key: string): Action => ({
  id: `tiles.${change}`,
  label,
  icon,
  shortcuts: [key],
  isEnabled,
  run: (editor) => reorientStamp(editor, change),
});

export const TILE_TOOLS = [
  tool('brush', 'Tile Brush', 'paintbrush', 'B'),
  tool('eraser', 'Tile Eraser', 'eraser', 'D'),
  tool('line', 'Tile Line', 'slash', 'J'),
  tool('rectangle', 'Tile Rectangle', 'square', 'U'),
  tool('fill', 'Tile Fill', 'paint-bucket', 'K'),
  tool('picker', 'Tile Picker', 'pipette', 'I'),
  tool('region', 'Select Tiles', 'square-dashed', 'Y'),
];

export const STAMP_ACTIONS: Action[] = [
  turn('flipH', 'Flip Stamp Sideways', 'carets-to-axis-dashed-vertical', 'Shift+H'),
  turn('flipV', 'Flip Stamp Upside Down', 'carets-to-axis-dashed-horizontal', 'Shift+V'),
  turn('turns', 'Turn Stamp', 'rotate-cw-square', 'Z'),
  {
    id: 'tiles.random',
    label: 'Random Tiles',
    icon: 'dices',
    shortcuts: ['Shift+B'],
    isEnabled,
    isChecked: () => usePainting.getState().isRandom,
    run: () => usePainting.setState(({ isRandom }) => ({ isRandom: !isRandom })),
  },
];
