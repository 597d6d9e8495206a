import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { ShellBridge } from '../../preload/bridge';
import { CHANNELS } from '../../preload/channels';
import { toLaunchArgument } from '../launch/launch-options';
import { sceneFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { app, type BrowserWindow, isPrevented, resetFake, world } from './fake-electron';
import { menuTemplate } from './menu';
import { startShell } from './shell';

vi.mock('electron', () => import('./fake-electron'));

const waitFor = (check: () => void) => vi.waitFor(check, { timeout: 10_000, interval: 5 });

beforeEach(() => {
  vi.stubEnv('DIORAMA_CONFIG_DIR', scratchDir());
  vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(resetFake);
});

/** Runs the built preload as a sandboxed window would, wired to the shell. */
function loadPreload(window: BrowserWindow, senderFrame: object | null): ShellBridge {
  const { ipc, toPage } = window.webContents;
  const exposed: Record<string, ShellBridge> = {};
  const electron = {
    contextBridge: { exposeInMainWorld: (name: string, api: ShellBridge) => Object.assign(exposed, { [name]: api }) },
    ipcRenderer: {
      on: toPage.on.bind(toPage),
      removeListener: toPage.removeListener.bind(toPage),
      send: (channel: string, payload: unknown) => ipc.emit(channel, { senderFrame }, structuredClone(payload)),
      invoke: (channel: string, payload: unknown) => ipc.handlers.get(channel)!({ senderFrame } as never, payload),
    },
  };
  const require = (name: string) => {
    expect(name, 'a sandboxed preload can require only electron').toBe('electron');
    return electron;
  };
  runInNewContext(readFileSync(window.options.webPreferences!.preload!, 'utf8'), { require, console });
  expect(Object.keys(exposed)).toEqual(['dioramaShell']);
  return exposed.dioramaShell;
}

async function launch() {
  const dir = scratchDir(sceneFiles([]));
  startShell(['electron', 'shell.js', toLaunchArgument({ dir })]);
  world.becomeReady();
  await waitFor(() => expect(world.windows).toHaveLength(1));
  const [window] = world.windows;
  const { origin, port } = new URL(window.loaded[0]);
  return { dir, window, origin, port, bridge: loadPreload(window, { parent: null, origin }) };
}

const itemsOf = (label: string) =>
  world.menu.find((menu) => menu.label === label)!.submenu as Electron.MenuItemConstructorOptions[];

describe('the window', () => {
  it('is sandboxed, and shows its server at the address that it prints', async () => {
    const { window, origin } = await launch();
    expect(window.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    });
    expect(console.log).toHaveBeenCalledWith(window.loaded[0]);
    const headers = { 'x-diorama-token': window.loaded[0].split('#token=')[1] };
    expect((await (await fetch(`${origin}/api/session`, { headers })).json()).project.name).toBe('Test');
  });

  it('goes nowhere else, opens no other, and grants only the clipboard, and a game the pointer', async () => {
    const { window, origin, port } = await launch();
    const refuses = (url: string, isMainFrame: boolean) =>
      isPrevented(window.webContents, 'will-frame-navigate', { url, isMainFrame });
    const player = `http://localhost:${port}/play.html`;
    expect([refuses(window.loaded[0], true), refuses(player, false)]).toEqual([false, false]);
    expect([refuses(player, true), refuses('file:///dropped.png', true), refuses(`${origin}/`, false)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(window.webContents.openHandler!({} as never)).toEqual({ action: 'deny' });
    const grants = (name, isMainFrame: boolean) => {
      const granted = [world.permissionCheck!(null, name, origin, { isMainFrame })];
      world.permissionHandler!(null as never, name, (answer) => granted.push(answer), {
        isMainFrame,
        requestingUrl: origin,
      });
      return granted;
    };
    expect([...grants('clipboard-read', true), ...grants('pointerLock', false)]).toEqual([true, true, true, true]);
    expect([...grants('clipboard-read', false), ...grants('media', true)]).toEqual([false, false, false, false]);
  });

  it('hears only well-formed messages from the editor itself', async () => {
    const { window, origin, bridge } = await launch();
    world.pickedPath = '/picked';
    const options = { title: 'Open', defaultPath: '/' };
    for (const frame of [null, { parent: {}, origin }, { parent: null, origin: 'null' }]) {
      const stranger = loadPreload(window, frame);
      await expect(stranger.chooseFolder(options)).rejects.toThrow('refused');
      stranger.setUnsaved(['/a']);
    }
    await expect(bridge.chooseSavePath(7 as never)).rejects.toThrow('refused');
    bridge.setUnsaved('/a' as never);
    expect([await bridge.chooseFolder(options), await bridge.chooseSavePath(options)]).toEqual(['/picked', '/picked']);
    world.pickedPath = undefined;
    expect([await bridge.chooseFolder(options), await bridge.chooseSavePath(options)]).toEqual([null, null]);
    window.close();
    expect(window.isDestroyed()).toBe(true);
  });

  it('offers to reopen a page that crashed, and no longer waits on its work', async () => {
    const { window, bridge } = await launch();
    bridge.setUnsaved(['/main.scene.json']);
    world.answers = ['Reopen'];
    window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    await waitFor(() => expect(window.loaded).toHaveLength(2));
    window.close();
    expect(window.isDestroyed()).toBe(true);
  });
});

describe('closing with unsaved work', () => {
  it.each([
    ['Cancel', async () => true, 0, false],
    ["Don't Save", async () => true, 0, true],
    ['Save', async () => true, 1, true],
    ['Save', async () => false, 1, false],
    ['Save', () => Promise.reject(new Error('disk full')), 1, false],
  ])('%s, case %#', async (answer, result, saves, closes) => {
    const { window, bridge } = await launch();
    const save = vi.fn(result);
    const discard = vi.fn(async () => {});
    bridge.onSaveRequest(save);
    bridge.onDiscardRequest(discard);
    bridge.setUnsaved(['/main.scene.json']);
    world.answers = [answer];
    app.quit();
    window.close();
    expect(window.isDestroyed()).toBe(false);
    // Every step of the exchange is a promise, so one turn of the event loop sees it out.
    await new Promise(setImmediate);
    expect(world.questions).toMatchObject([{ detail: '/main.scene.json' }]);
    expect(save).toHaveBeenCalledTimes(saves);
    expect(discard).toHaveBeenCalledTimes(answer === "Don't Save" ? 1 : 0);
    expect([window.isDestroyed(), world.hasQuit]).toEqual([closes, closes]);
  });

  it("asks before the page's own guard cancels a reload", async () => {
    const { window } = await launch();
    world.answers = ['Stay', 'Leave'];
    expect(isPrevented(window.webContents, 'will-prevent-unload')).toBe(false);
    expect(isPrevented(window.webContents, 'will-prevent-unload')).toBe(true);
  });
});

describe('menus', () => {
  it('show the page’s actions, and leave their shortcuts to the page', async () => {
    const { bridge, window } = await launch();
    expect(itemsOf('File')[0].role).toBe('close');
    const heard = vi.fn();
    const stop = bridge.onAction(heard);
    bridge.setMenus([{ label: 'File', items: [{ action: 'save', label: 'Save & Go', shortcut: 'CmdOrCtrl+S' }, {}] }]);
    const [save, separator] = itemsOf('File');
    expect(save).toMatchObject({ label: 'Save && Go', accelerator: 'CmdOrCtrl+S', registerAccelerator: false });
    expect(separator.type).toBe('separator');
    // Electron says this of every choice that is not a click, and this system has registered no shortcut.
    save.click!({} as never, undefined, { triggeredByAccelerator: true });
    await waitFor(() => expect([heard.mock.calls, window.webContents.isActivated]).toEqual([[['save']], true]));
    stop();
    window.webContents.send(CHANNELS.action, 'late');
    expect(heard).toHaveBeenCalledTimes(1);
  });

  it('on macOS ignore a key that the page has seen, but not a choice by keyboard, and have one Window menu', async () => {
    const { platform } = process;
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
    const { bridge, window } = await launch();
    const heard = vi.fn();
    bridge.onAction(heard);
    const items = ['first', 'second', 'third'].map((action) => ({
      action,
      shortcut: action === 'third' ? undefined : 'Backspace',
    }));
    bridge.setMenus([{ label: 'Window', items }]);
    const choose = (name) =>
      itemsOf('Window')
        .find(({ label }) => label === name)
        .click({}, undefined, { triggeredByAccelerator: true });
    choose('first');
    window.webContents.emit('before-input-event', {}, { type: 'keyDown' });
    choose('second');
    choose('third');
    await waitFor(() => expect(heard.mock.calls.flat()).toEqual(['first', 'third']));
    expect(world.menu.map(({ label, role }) => role ?? label)).toEqual(['appMenu', 'File', 'Edit', 'window']);
  });

  it('leave a tick to the page, and give text fields their own', async () => {
    const { bridge, window } = await launch();
    bridge.setMenus([{ label: 'View', items: [{ action: 'dark', checked: true }] }]);
    const clicked = { checked: false };
    itemsOf('View')[0].click(clicked, undefined, {});
    expect(clicked.checked).toBe(true);
    window.webContents.emit('context-menu', {}, { isEditable: false, editFlags: { canCut: true } });
    expect(world.poppedUp).toEqual([]);
    window.webContents.emit('context-menu', {}, { isEditable: true, editFlags: { canPaste: true } });
    expect(world.poppedUp.filter(({ enabled }) => enabled)).toEqual([{ role: 'paste', enabled: true }]);
  });

  it('keep the roles that text fields need on macOS', () => {
    for (const menus of [[], [{ label: 'Edit', items: [{ action: 'undo' }] }]]) {
      const edit = menuTemplate(menus, () => {}, true).filter(({ label }) => label === 'Edit');
      expect(edit).toMatchObject([{ submenu: expect.arrayContaining([expect.objectContaining({ role: 'paste' })]) }]);
    }
  });
});

describe('launching', () => {
  it('opens a file that arrived before the app was ready', async () => {
    startShell([]);
    const dir = scratchDir(sceneFiles([]));
    expect(isPrevented(app, 'open-file', {}, join(dir, 'diorama.json'))).toBe(true);
    world.becomeReady();
    app.emit('second-instance', {}, [], '', { dir });
    await waitFor(() => expect(world.windows.map(({ focusCount }) => focusCount)).toEqual([1]));
  });

  it('gives another project a window of its own, and names a folder that is none', async () => {
    await launch();
    app.emit('second-instance', {}, [], '', { dir: scratchDir() });
    app.emit('second-instance', {}, [], '', { dir: scratchDir(sceneFiles([])) });
    await waitFor(() => expect(world.windows).toHaveLength(2));
    expect(world.errors).toEqual([expect.stringContaining('has no diorama.json')]);
    expect(world.hasQuit).toBe(false);
  });

  it('opens the folder that follows the program, with software WebGL allowed', async () => {
    const dir = scratchDir(sceneFiles([]));
    startShell(['Diorama', '--no-sandbox', relative('.', join(dir, 'diorama.json'))]);
    world.becomeReady();
    app.emit('second-instance', {}, [], '', { dir });
    await waitFor(() => expect(world.windows.map(({ focusCount }) => focusCount)).toEqual([1]));
    expect(world.switches).toEqual(['enable-unsafe-swiftshader']);
  });

  it('leaves a second launch to the first', () => {
    world.hasLock = false;
    startShell([]);
    expect(world.hasQuit).toBe(true);
  });
});
