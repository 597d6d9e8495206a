// The panels and tools that need something opened or selected first, and how to get to each in the workshop project.
import type { EditorPage } from './editor';
import type { Box } from './monkey';

export interface Place {
  name: string;
  /** Starts from the main scene, as it was opened. */
  enter(editor: EditorPage): Promise<unknown>;
  /** A selector for the part of the page to work in. */
  area: string;
  /** A selector that matches only while the place is open. By default, the area. */
  sign?: string;
  /** A row of the outline. While it is there, the place can be entered again after an action has closed it. */
  needs?: string;
  /** Its own keys. */
  keys?: string;
  /** What to click, double-click and drag inside the area, besides its controls. */
  parts?: string;
  /** The same, for what is drawn on a canvas. `area` is where the area is in the page. */
  grips?(editor: EditorPage, area: Box): Promise<Box[]>;
  /** Controls to leave alone, such as those that write outside the project. */
  avoided?: string;
  /** Matches the label of an undo step that only work here makes. */
  edit?: RegExp;
}

const VIEWPORT = '.viewport';
const panel = (id: string): string => `[data-panel="${id}"]`;
const pressed = (tool: string): string => `[aria-label^="${tool}"][aria-pressed=true]`;
const click = ({ page }: EditorPage, name: string) => page.getByRole('button', { name }).first().click();

async function open({ page }: EditorPage, name: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+P');
  await page.getByRole('combobox').fill(name);
  await page.keyboard.press('Enter');
}

const withKeys =
  (id: string, ...keys: string[]) =>
  async (editor: EditorPage): Promise<void> => {
    await editor.select(id);
    for (const key of keys) await editor.page.keyboard.press(key);
  };

/** With the main scene in front, it leaves the tool and the modes in use. Says whether the rows that places need show. */
export async function isReadyForAnyPlace(editor: EditorPage): Promise<boolean> {
  const exits = editor.page.getByRole('button', { name: /^(Show All|Stop comparing)$/ });
  while ((await exits.count()) > 0) await exits.first().click();
  for (const id of ['hero#animations', 'level#map', 'hill', 'shelf'])
    if (!(await editor.row(id).isVisible())) return false;
  await withKeys('hill', 'w')(editor);
  return (await editor.page.locator('.recording-frame').count()) === 0;
}

export const PLACES: Place[] = [
  {
    name: 'tile regions',
    enter: withKeys('level#map', 'f', 'y'),
    area: VIEWPORT,
    sign: '.tile-palette',
    needs: 'level#map',
    keys: 'y y y b d j u k Shift+B ControlOrMeta+C ControlOrMeta+X ControlOrMeta+V',
    edit: /tiles/,
  },
  {
    name: 'the prefab brush',
    async enter(editor) {
      await withKeys('hill', 'c')(editor);
      await click(editor, 'Add a prefab');
      await editor.page.keyboard.press('Enter');
    },
    area: VIEWPORT,
    sign: '.prefab-brush',
    needs: 'hill',
    edit: /Paint prefabs/,
  },
  {
    name: 'path handles',
    enter: withKeys('hill', 'f', 'q'),
    area: VIEWPORT,
    sign: '[data-id=hill][aria-selected=true]',
    needs: 'hill',
    async grips(editor) {
      const points = await Promise.all([editor.at(240, 60), editor.at(320, 220), editor.at(560, 60)]);
      return points.map((point) => ({ ...point, width: 0, height: 0 }));
    },
    edit: /point|handle/i,
  },
  {
    name: 'guides and measuring',
    enter: withKeys('hill', 'Shift+R', 'v'),
    area: VIEWPORT,
    sign: pressed('Measure'),
    grips: async (_, area) => [area, { ...area, x: area.x + 8, width: 0 }, { ...area, y: area.y + 8, height: 0 }],
    keys: 's Shift+S + -',
    edit: /guide/,
  },
  {
    name: 'isolation',
    enter: withKeys('hill', 'Shift+I', 'f'),
    area: VIEWPORT,
    sign: '.viewport-bar',
    keys: 'w e r t h ControlOrMeta+D',
    edit: /Undo ./,
    avoided: 'button',
  },
  {
    name: 'a prefab in place',
    enter: withKeys('shelf', 'f', 'Shift+O'),
    area: VIEWPORT,
    sign: '.in-place-bar',
    keys: 'w e r t ControlOrMeta+A ControlOrMeta+D',
    edit: /Undo ./,
    avoided: 'button',
  },
  {
    name: 'the timeline',
    async enter(editor) {
      await editor.select('hill');
      await editor.command('Timeline');
    },
    area: panel('timeline'),
    sign: '.timeline-body',
    needs: 'hill',
    parts: '.timeline-mark, .timeline-lane',
    edit: /key|clip|track|event/i,
  },
  {
    name: 'the state machine',
    async enter(editor) {
      await editor.select('hero#animations');
      await click(editor, 'Edit states in the graph');
    },
    area: panel('stateMachine'),
    sign: '[aria-label=States]',
    needs: 'hero#animations',
    keys: 'F2 ControlOrMeta+A ControlOrMeta+D ControlOrMeta+C ControlOrMeta+V',
    parts: '[data-state], .machine-port, [data-edge] polygon',
    edit: /state|transition/i,
  },
  ...['/items.table.csv', '/game.strings.csv'].map((path) => ({
    name: path,
    enter: (editor: EditorPage) => open(editor, path.slice(1)),
    area: panel(path),
    sign: `${panel(path)} [role=grid]`,
    keys: 'Enter Tab F2 7 x ControlOrMeta+C ControlOrMeta+V',
    parts: '[data-cell]',
    avoided: '[aria-label*="as text" i]',
    edit: /Edit text|key|column|language/,
  })),
  {
    name: 'a comparison',
    async enter(editor) {
      await withKeys('hill', 'ArrowUp', 'Alt+ArrowUp', 'ControlOrMeta+D')(editor);
      await withKeys('level', 'Delete')(editor);
      await editor.command('Compare with Last Commit');
    },
    area: panel('outline'),
    sign: '.change-list',
    keys: 'ControlOrMeta+D Alt+ArrowUp Alt+ArrowRight',
    parts: '[role=treeitem]',
    avoided: '[aria-label="Stop comparing"], .outline-toolbar *, [role=treeitem] *',
    edit: /Revert/,
  },
  {
    name: 'local history',
    async enter(editor) {
      await withKeys('hill', 'Delete')(editor);
      await editor.save();
      await editor.showLastVersion();
    },
    area: panel('localHistory'),
    parts: '[role=option]',
    avoided: 'input, [aria-pressed]',
    edit: /Restore/,
  },
  {
    name: 'search',
    async enter(editor) {
      // A replacement is undone from the tab of a file that it changed, so the search stays one that finds this file.
      await open(editor, 'items.table.csv');
      await editor.command('Find and Replace in Project');
      await editor.page.getByLabel('Find', { exact: true }).fill('stick');
      await editor.page.getByPlaceholder('In files').fill('');
    },
    area: panel('search'),
    sign: '[aria-label=Find][value=stick]',
    avoided: '[aria-label=Find], [aria-label="In files"]',
    edit: /Replace/,
    parts: '[role=treeitem]',
  },
  {
    name: 'the views of Assets',
    async enter(editor) {
      await editor.command('Assets');
      for (const name of ['Folder tree', 'Show as a list']) await click(editor, name);
    },
    area: panel('assets'),
    keys: 'F2 ControlOrMeta+D ControlOrMeta+X ControlOrMeta+V',
    parts: '[role=option], [role=treeitem]',
    // The step that makes a file is in that file's own undo list, which no tab may lead to.
    avoided: 'button:has(.lucide-plus)',
  },
  {
    name: 'the manual',
    enter: (editor) => editor.command('Tutorial'),
    area: panel('manual'),
    sign: 'article',
    parts: 'a:not([href^=http])',
  },
  {
    name: 'the export dialog',
    enter: (editor) => editor.command('Export'),
    area: '[role=dialog]:has([role=radiogroup])',
    avoided: 'button:not([role=radio], [role=checkbox]), input',
  },
  {
    name: 'the debugger',
    async enter(editor) {
      await editor.page.keyboard.press('F5');
      await editor.page.locator('.stop-line').first().waitFor();
    },
    area: panel('debugger'),
    keys: 'F7 Shift+F7 ControlOrMeta+F10 ControlOrMeta+F11 ControlOrMeta+Shift+F10',
  },
];
