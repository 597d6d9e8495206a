import type { ShellBridge } from '../../preload/bridge';

/** Present only inside Electron. */
export const shell = (window as { dioramaShell?: ShellBridge }).dioramaShell;

export const IS_MAC = /Mac/.test(navigator.platform);
