import { createRequire } from 'node:module';
import { type Log, stackOf } from './error-log';

/** What the project's `desktopBridge` exports. */
export interface Bridge {
  services: readonly string[];
  request(name: string, argument: unknown): unknown;
}

export const NO_BRIDGE: Bridge = { services: [], request: () => null };

function isBridge(value: Partial<Bridge> | undefined): value is Bridge {
  const services: unknown = value?.services;
  return (
    typeof value?.request === 'function' &&
    Array.isArray(services) &&
    services.every((name) => typeof name === 'string')
  );
}

/** It is loaded at once and not by `import`, since Chromium takes switches only before Electron is ready. */
export function loadBridge(location: string, log: Log): Bridge {
  try {
    const exported = createRequire(location)(location);
    const bridge = [exported, exported?.default].find(isBridge);
    if (bridge) return bridge;
    log('The desktop bridge must export "services", a list of names, and the function "request".');
  } catch (error) {
    log(`The desktop bridge did not load, so the game runs without it. ${stackOf(error)}`);
  }
  return NO_BRIDGE;
}

/** The answer is plain JSON. A bigint, as Steam's ids are, becomes text. */
export async function askBridge(bridge: Bridge, name: unknown, argument: unknown): Promise<unknown> {
  if (typeof name !== 'string' || !bridge.services.includes(name)) throw new Error('There is no such service.');
  const value = await bridge.request(name, argument);
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part)) ?? 'null');
}
