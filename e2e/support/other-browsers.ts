// Drives the system's own Firefox and WebKitGTK, which Playwright cannot. Both take WebDriver's commands: WebKit over HTTP,
// and Firefox over its own socket, Marionette.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { expect } from '@playwright/test';
import { findProgram } from '../../main/launch/installed-programs.mjs';

/** Each command as Marionette names it, and as HTTP does. */
const COMMANDS = {
  Navigate: 'POST url',
  ExecuteScript: 'POST execute/sync',
  PerformActions: 'POST actions',
  TakeScreenshot: 'GET screenshot',
  SetWindowRect: 'POST window/rect',
};

type Send = (command: keyof typeof COMMANDS, values?: object) => Promise<unknown>;
type Start = (program: string, args: string[]) => ChildProcess;

const FIREFOX_PREFERENCES = {
  'marionette.port': 0,
  'webgl.force-enabled': true,
  // With no names, it can reach nothing but the test's own server.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
};

async function startFirefox(program: string, home: string, start: Start): Promise<Send> {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(home, 'user.js'), lines.join(''));
  start(program, ['--marionette', '--no-remote', '--profile', home, 'about:blank']);
  const port = (): number => Number(readFileSync(join(home, 'MarionetteActivePort'), 'utf8'));
  await expect(() => expect(port()).toBeGreaterThan(0)).toPass({ intervals: [100], timeout: 60_000 });
  const socket = connect(port(), '127.0.0.1').on('error', () => {});
  const chunks = socket[Symbol.asyncIterator]();
  let bytes = Buffer.alloc(0);
  /** A message is its length, a colon and its JSON. */
  const receive = async () => {
    for (; ; bytes = Buffer.concat([bytes, (await chunks.next()).value])) {
      const from = bytes.indexOf(':') + 1;
      const to = from + Number(bytes.toString('latin1', 0, from - 1));
      if (from === 0 || bytes.length < to) continue;
      const message = JSON.parse(bytes.toString('utf8', from, to));
      bytes = bytes.subarray(to);
      return message;
    }
  };
  const send = async (command: string, values = {}) => {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, { full: false, ...values }]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await send('NewSession');
  return send;
}

async function startWebKit(program: string, _home: string, start: Start): Promise<Send> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  start(program, [`--port=${port}`, '--host=127.0.0.1']);
  const call = async (method: string, path: string, values = {}) => {
    const body = method === 'POST' ? JSON.stringify(values) : undefined;
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, { method, body })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => call('GET', 'status')).toPass({ intervals: [100], timeout: 30_000 });
  const { sessionId } = await call('POST', 'session', { capabilities: {} });
  return (command, values) => {
    const [method, path] = COMMANDS[command].split(' ');
    return call(method, `session/${sessionId}/${path}`, values);
  };
}

export const OTHER_BROWSERS = [
  { name: 'Firefox', program: findProgram('firefox-esr', 'firefox'), start: startFirefox },
  { name: 'WebKitGTK', program: findProgram('WebKitWebDriver'), start: startWebKit },
];

export const SCREEN_SERVER = findProgram('Xvfb');

export interface OtherBrowser {
  goto(url: string): Promise<unknown>;
  /** It waits for a promise. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  screenshot(): Promise<Buffer>;
}

/** Runs `use` with the browser on a screen of its own, and with its files under `scratch`. */
export async function withBrowser(
  { program = '', start }: (typeof OTHER_BROWSERS)[number],
  scratch: string,
  use: (browser: OtherBrowser) => Promise<void>,
): Promise<void> {
  const home = join(scratch, 'browser');
  mkdirSync(home);
  const screen = spawn(SCREEN_SERVER ?? '', ['-displayfd', '1', '-screen', '0', '1280x820x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const children: ChildProcess[] = [];
  try {
    const DISPLAY = `:${String(await once(screen.stdout as Readable, 'data')).trim()}`;
    const env = { PATH: process.env.PATH, HOME: home, DISPLAY, LANG: 'C.UTF-8', NO_AT_BRIDGE: '1' };
    const send = await start(program, home, (path, args) => {
      children.push(spawn(path, args, { env, stdio: 'ignore', detached: true }));
      return children[children.length - 1];
    });
    await send('SetWindowRect', { width: 1280, height: 820 });
    await use({
      goto: (url) => send('Navigate', { url }),
      evaluate: (expression) => send('ExecuteScript', { script: `return ${expression}`, args: [] }),
      click(x, y) {
        const actions = [
          { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
          ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
        ];
        return send('PerformActions', {
          actions: [{ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions }],
        });
      },
      screenshot: async () => Buffer.from(String(await send('TakeScreenshot')), 'base64'),
    });
  } finally {
    // Each leads a group of its own, with the processes that it has started.
    for (const child of children.filter(({ exitCode }) => exitCode === null)) {
      process.kill(-Number(child.pid), 'SIGKILL');
      await once(child, 'exit');
    }
    screen.kill();
  }
}
