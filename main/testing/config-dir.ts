import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The global set-up of both test runners. It keeps whatever a test saves out of the real config folder. */
export default function useScratchConfigDir(): () => void {
  const dir = mkdtempSync(join(tmpdir(), 'diorama-config-'));
  process.env.DIORAMA_CONFIG_DIR = dir;
  return () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
}
