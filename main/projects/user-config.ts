import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { writeAtomically } from '../files/atomic-write';
import { createQueue } from '../files/queue';

const MAX_RECENT = 12;

export function defaultConfigDir(): string {
  const { DIORAMA_CONFIG_DIR, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (DIORAMA_CONFIG_DIR) return resolve(DIORAMA_CONFIG_DIR);
  if (process.platform === 'win32') return join(APPDATA || join(homedir(), 'AppData', 'Roaming'), 'Diorama');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Diorama');
  return join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'diorama');
}

export function defaultProjectsDir(): string {
  return resolve(process.env.DIORAMA_PROJECTS_DIR || join(homedir(), 'Diorama Projects'));
}

/** Preferences and recent projects. They are read afresh each time, since several editors may share them. */
export class UserConfig {
  private readonly dir: string;
  private readonly inOrder = createQueue();

  constructor(dir: string) {
    this.dir = dir;
  }

  preferences(): Promise<JsonObject> {
    return this.inOrder(() => this.read('preferences.json'));
  }

  updatePreferences(changes: JsonObject): Promise<JsonObject> {
    return this.update('preferences.json', (old) => ({ ...old, ...changes }));
  }

  /** Newest first. */
  async recentDirs(): Promise<string[]> {
    return dirsIn(await this.inOrder(() => this.read('recent.json')));
  }

  async addRecent(dir: string): Promise<void> {
    await this.update('recent.json', (old) => ({ dirs: [...new Set([dir, ...dirsIn(old)])].slice(0, MAX_RECENT) }));
  }

  /** A missing or damaged file counts as empty: it must never keep the editor from starting. */
  private async read(name: string): Promise<JsonObject> {
    try {
      const content: unknown = JSON.parse(await readFile(join(this.dir, name), 'utf8'));
      return isJsonObject(content) ? content : {};
    } catch {
      return {};
    }
  }

  private update(name: string, change: (old: JsonObject) => JsonObject): Promise<JsonObject> {
    return this.inOrder(async () => {
      const content = change(await this.read(name));
      await writeAtomically(join(this.dir, name), `${JSON.stringify(content, null, 2)}\n`);
      return content;
    });
  }
}

function dirsIn({ dirs }: JsonObject): string[] {
  return Array.isArray(dirs) ? dirs.filter((dir) => typeof dir === 'string') : [];
}
