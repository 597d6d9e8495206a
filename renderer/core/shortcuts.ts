import { IS_MAC } from '../host/shell';

export function displayShortcut(shortcut: string): string {
  const named = shortcut
    .replace('ArrowUp', '↑')
    .replace('ArrowDown', '↓')
    .replace('ArrowLeft', '←')
    .replace('ArrowRight', '→')
    .replace('Escape', 'Esc');
  return IS_MAC ? named.replace('Mod+', '⌘').replace('Alt+', '⌥').replace('Shift+', '⇧') : named.replace('Mod', 'Ctrl');
}
