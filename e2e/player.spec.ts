import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { updateBetween } from '../engine/bundle/update';
import type { FromPlayer } from '../engine/player/protocol';
import { openExport } from '../main/testing/exports';
import type { Cli } from './support/cli';
import { expect, type Files, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';
import { GREEN, RED, squaresProject } from './support/scenes';

/** Stands in for the editor, on the editor's origin, with a page of the player site in a frame. */
async function host(page: Page, cli: Cli, dir: string, name: string) {
  const editor = new URL((await cli.serve('open', dir, '--no-window')).url).origin;
  await cli.run('export', dir, '--out', join(dir, 'web'));
  const script = readFileSync(join(dir, 'web/game.js'), 'utf8');
  // Even this answer carries the editor's own policy for frames.
  await page.goto(`${editor}/no-such-page`);
  await page.evaluate(
    async (src) => {
      const frame = Object.assign(document.createElement('iframe'), { src, width: '640', height: '360' });
      frame.sandbox.add('allow-scripts');
      frame.style.border = '0';
      document.body.replaceChildren(frame, document.createElement('input'));
      await new Promise((resolve) => frame.addEventListener('load', resolve));
    },
    `${editor.replace('127.0.0.1', 'localhost')}/${name}`,
  );
  return { editor, script, frame: page.frames()[1] };
}

/** The game also carries a feature that prints its input, and that fails on the X key. */
async function play(page: Page, cli: Cli, dir: string) {
  const { editor, frame } = await host(page, cli, dir, 'play.html');
  await frame.evaluate(`globalThis.dioramaFeatures = [{ schema: { name: 'probe', components: [] }, simulation: {
    requests: { frame: (game, argument) => [game.state.frame, argument] },
    installGame(game) {
      const step = game.step.bind(game);
      game.step = (events) => {
        for (const event of events) game.log.emit(JSON.stringify(event));
        if (events.some(({ down }) => down === 'KeyX')) throw new Error('X was pressed');
        step(events);
      };
    } } }]`);
  const { bundle, read } = await openExport(join(dir, 'web'));
  await page.exposeFunction('read', async (hash, start, end) => [...(await read({ hash }, start, end))]);
  bundle.features.push('probe');
  const channel = await page.evaluateHandle(
    (update) => {
      const { port1, port2 } = new MessageChannel();
      const heard: FromPlayer[] = [];
      port1.onmessage = async ({ data }) => {
        heard.push(data);
        if (data.type !== 'read') return;
        port1.postMessage({
          type: 'content',
          id: data.id,
          bytes: Uint8Array.from(await window.read(data.hash, data.start, data.end)),
        });
      };
      frames[0].postMessage({ type: 'connect' }, '*', [port2]);
      port1.postMessage({ type: 'start', update });
      return { port: port1, heard };
    },
    updateBetween(undefined, bundle),
  );
  const heard = <Type extends FromPlayer['type']>(type: Type) =>
    channel.evaluate(({ heard }, type) => heard.filter((message) => message.type === type), type) as Promise<
      Extract<FromPlayer, { type: Type }>[]
    >;
  const status = async () => (await heard('status')).at(-1);
  await expect.poll(async () => (await status())?.frame).toBeGreaterThan(0);
  return {
    editor,
    frame,
    heard,
    status,
    send: (message: object) => channel.evaluate(({ port }, message) => port.postMessage(message), message),
    input: async () => (await heard('log')).flatMap(({ lines }) => lines.map((line) => JSON.parse(line))),
  };
}

const squares = (files: Files = {}) => ({ files: { ...squaresProject(), ...files } });

test('play mode draws, pauses, steps, answers and loads only what it needs', async ({ cli, makeProject, page }) => {
  const { send, status, heard, frame } = await play(page, cli, makeProject(squares()).dir);
  expect((await pixelsOf(page.locator('iframe'))).find(RED)).toEqual({ count: 10_000, x: 160, y: 90 });
  expect(await frame.evaluate('dioramaFeatures.map(({ schema }) => schema.name)')).not.toContain('label');
  await send({ type: 'pause' });
  await expect.poll(status).toMatchObject({ mode: 'paused' });
  const stepped = (await status())!.frame + 1;
  await send({ type: 'step' });
  await expect.poll(status).toMatchObject({ mode: 'paused', frame: stepped });
  await send({ type: 'request', id: 1, feature: 'probe', name: 'frame', argument: 'a' });
  await send({ type: 'request', id: 2, feature: 'probe', name: 'constructor', argument: null });
  await expect
    .poll(() => heard('reply'))
    .toMatchObject([
      { id: 1, value: [stepped, 'a'] },
      { id: 2, error: expect.any(String) },
    ]);
  await send({ type: 'resume' });
  await expect.poll(async () => (await status())!.frame).toBeGreaterThan(stepped);
});

test('input reaches the game as events, and all is released when the focus leaves', async ({
  cli,
  makeProject,
  page,
}) => {
  const { input, heard, send } = await play(page, cli, makeProject(squares()).dir);
  await send({ type: 'reserve', shortcuts: ['Shift+F5'] });
  await page.locator('iframe').click({ position: { x: 30, y: 40 } });
  await page.keyboard.down('ArrowRight');
  await page.keyboard.down('ArrowRight');
  await expect.poll(input).toContainEqual({ down: 'ArrowRight' });
  await page.locator('input').focus();
  await expect
    .poll(input)
    .toEqual([
      { screen: [640, 360] },
      { pointer: [30, 40] },
      { focus: true },
      { down: 'MouseLeft' },
      { up: 'MouseLeft' },
      { down: 'ArrowRight' },
      { up: 'ArrowRight' },
      { focus: false },
    ]);
  await page.locator('iframe').click();
  await page.keyboard.press('Shift+F5');
  await expect.poll(() => heard('shortcut')).toEqual([{ type: 'shortcut', shortcut: 'Shift+F5' }]);
});

test('a damaged picture is reported, and a failure halts the game with its reason', async ({
  cli,
  makeProject,
  page,
}) => {
  const { heard, status, frame } = await play(page, cli, makeProject(squares({ '/art/red é.png': 'half' })).dir);
  expect(await heard('problem')).toMatchObject([{ problem: { file: '/art/red é.png' } }]);
  await page.locator('iframe').click();
  await page.keyboard.press('KeyX');
  await expect.poll(status).toMatchObject({ mode: 'halted' });
  await expect(frame.getByRole('status')).toContainText('X was pressed');
});

test('code in the player reaches neither the editor nor its server', async ({ cli, makeProject, page }) => {
  const { editor, frame } = await play(page, cli, makeProject(squares()).dir);
  await expect(frame.evaluate('parent.location.hash')).rejects.toThrow(/SecurityError|Blocked/);
  await expect(frame.evaluate('localStorage.length')).rejects.toThrow('sandboxed');
  for (const url of [`${editor}/api/session`, 'play.js'])
    await expect(frame.evaluate((url) => fetch(url, { mode: 'no-cors' }), url)).rejects.toThrow('Failed to fetch');
});

test('the preview page runs an exported script', async ({ cli, makeProject, page }) => {
  const { script } = await host(page, cli, makeProject(squares()).dir, 'preview.html');
  await page.evaluate((script) => frames[0].postMessage({ type: 'preview', script }, '*'), script);
  await expect
    .poll(async () => (await pixelsOf(page.locator('iframe'))).find(GREEN))
    .toEqual({ count: 1600, x: 480, y: 270 });
});
