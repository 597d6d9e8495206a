import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const ROOT = join(import.meta.dirname, '../..');

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Standard output as JSON. Reading it throws unless that is exactly one value. */
  readonly json: ReturnType<typeof JSON.parse>;
}

/** The built `diorama` command, with its config and projects folders under `home`. */
export class Cli {
  readonly env: NodeJS.ProcessEnv;
  private readonly home: string;
  private readonly installDir: string;
  private readonly children: ChildProcess[] = [];

  constructor(home: string, installDir = ROOT) {
    this.installDir = installDir;
    this.home = home;
    this.env = {
      ...process.env,
      DIORAMA_CONFIG_DIR: join(home, 'config'),
      DIORAMA_PROJECTS_DIR: join(home, 'projects'),
    };
  }

  async run(...args: string[]): Promise<CliResult> {
    const child = this.spawn(args);
    const textOf = async (stream: typeof child.stdout) => (await stream.setEncoding('utf8').toArray()).join('');
    const [stdout, stderr, [status]] = await Promise.all([
      textOf(child.stdout),
      textOf(child.stderr),
      once(child, 'close'),
    ]);
    return {
      status,
      stdout,
      stderr,
      get json() {
        return JSON.parse(stdout);
      },
    };
  }

  /** Starts a command that keeps serving, and returns the address that it prints. */
  async serve(...args: string[]): Promise<{ url: string; child: ChildProcess }> {
    const child = this.spawn(args);
    child.stderr.pipe(process.stderr, { end: false });
    for await (const line of createInterface(child.stdout)) {
      const url = /http:\/\/\S+/.exec(line)?.[0];
      if (url) return { url, child };
    }
    throw new Error(`"diorama ${args.join(' ')}" ended without printing an address.`);
  }

  async stopAll(): Promise<void> {
    const running = this.children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill() && once(child, 'exit')));
  }

  private spawn(args: string[]) {
    const child = spawn(process.execPath, [join(this.installDir, 'scripts/diorama.mjs'), ...args], {
      env: this.env,
      cwd: this.home,
    });
    this.children.push(child);
    return child;
  }
}
