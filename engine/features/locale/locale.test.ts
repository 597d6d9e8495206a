import { expect, test } from 'vitest';
import { shownLayout } from '../../assets/text/shown-text';
import { buildBundle } from '../../bundle/build';
import { importFeatures } from '../../catalog/simulations';
import { printed, scripted, startLua } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { box, startGui } from '../../testing/widgets';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { runBundle } from '../../world/run';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { checkGlyphs } from './checks';

const TABLE = '/text/game.strings.csv';
const CSV = `key,en,de,pt,pt-BR
hi,Hi {name},Hallo {name},Olá {name},Oi {name}
quit,Quit,Das Spiel beenden,Sair,
`;
const files = { [TABLE]: CSV };
const label = (values) => ({ id: 'label', type: 'label', ...values });
const shown = (game) => shownLayout(game, game.mainWorld.components.all({ name: 'label' })[0].data, 0).source;

test('scripts read texts, with fallbacks, and list the languages', async () => {
  const body = `print(locale.get(), locale.text("hi", { name = "Ada" }), locale.has("hi"), locale.has("no"))
    for _, code in ipairs({ "de", "pt_br", "de-AT", "fi" }) do
      print(locale.set(code), locale.get(), locale.text("hi", { name = 7 }), locale.text("quit"))
    end
    print(table.concat(locale.get_languages(), " "), locale.get_name("pt-BR"))`;
  expect(await printed(body, { files })).toEqual([
    'en Hi Ada true false',
    'true de Hallo 7 Das Spiel beenden',
    'true pt-BR Oi 7 Sair',
    'true de Hallo 7 Das Spiel beenden',
    'false en Hi 7 Quit',
    'en de pt pt-BR Português (Brasil)',
  ]);
});

test('TypeScript has the same, and hears of a change', async () => {
  const source = `import { defineScript, locale } from 'diorama';
    export default defineScript({
      init() { locale.set('de'); console.log(locale.text('hi', { name: 'Ada' }), locale.getName(locale.getLanguages()[1])); },
      onMessage(_, name, message) { console.log(name, message.language); },
    });`;
  const { log, problems, step } = await startGame([scripted('a', '/a.ts')], { ...files, '/a.ts': source });
  step();
  expect({ log, problems }).toEqual({ log: ['Hallo Ada Deutsch', 'language_changed de'], problems: [] });
});

test('a label follows the language, a rewind and a hot reload, and plain text clears its key', async () => {
  const source = `function init(self) self.n = 0 label.set_text_key("#label", "hi", { name = "[b]x" }) end
    function update(self)
      self.n = self.n + 1
      if self.n == 1 then locale.set("de") elseif self.n == 3 then go.set("#label", "text", "plain") end
    end
    function on_message(self, id, message) print(message.previous .. ">" .. message.language) end`;
  const { game, step, log, index } = await startLua(source, { files, components: [label({ markup: true })] });
  const [snapshot, start] = [takeSnapshot(game), shown(game)];
  step();
  const [hash, german] = [hashGame(game), shown(game)];
  restoreSnapshot(game, snapshot);
  expect([start, german, shown(game)]).toEqual(['Hi [lb]b[rb]x', 'Hallo [lb]b[rb]x', start]);
  step();
  expect({ hash: hashGame(game), log }).toEqual({ hash, log: ['en>de', 'en>de'] });
  index.project.execute([{ op: 'setText', file: TABLE, text: CSV.replace('Hallo', 'Moin') }], { document: TABLE });
  reloadGame(game, (await buildBundle(index, { readAsset: async () => new Uint8Array() })).bundle);
  expect(shown(game)).toBe('Moin [lb]b[rb]x');
  step(2);
  expect(shown(game)).toBe('plain');
});

test('a layout makes room for a caption in another language', async () => {
  const nodes = [
    box('row', { position: [500, 400] }, [10, 10], { guiLayout: { fitWidth: true } }),
    {
      id: 'words',
      parent: 'row',
      components: [
        { id: 'text', type: 'guiText', textKey: 'quit' },
        { id: 'item', type: 'guiLayoutItem', fitWidth: true },
      ],
    },
  ];
  const script =
    'function update() if gui.get_text(gui.get_node("words")) == "Quit" and WAITED then locale.set("de") end WAITED = true end';
  const { node, step, problems } = await startGui(nodes, { files, script });
  const [width] = node('row').size;
  step();
  expect(problems).toEqual([]);
  expect(node('row').size[0]).toBeGreaterThan(3 * width);
});

test("init sees a replay's language, and a game carries only parsed tables", async () => {
  const { game } = await startLua('function init() print(locale.get()) end', { files });
  const run = async (replay?) =>
    (await runBundle(game.bundle, await importFeatures(game.bundle.features), { frames: 1, replay })).log;
  expect([await run(), await run({ languages: ['fi', 'pt-PT'] })]).toEqual([['en'], ['pt']]);
  expect(Object.keys(game.bundle.texts)).toEqual(['/hero.lua']);
});

test('a project without tables carries none of it, and keeps its own global', async () => {
  const { game, log } = await startLua('locale = { text = print } function init() locale.text("mine") end', {
    components: [label({})],
  });
  expect(log).toEqual(['mine']);
  expect(game.bundle.features).not.toContain('locale');
});

test('a renamed key is followed into scenes and calls, and undone as one', () => {
  const { project } = createProject([scripted('a', '/a.lua', [label({ textKey: 'quit' })])], {
    ...files,
    '/a.lua': 'locale.text("quit") label.set_text_key("#label", "quit")',
  });
  const before = [MAIN, '/a.lua'].map((path) => project.textOf(path));
  project.execute([{ op: 'setText', file: TABLE, text: CSV.replace('quit,', 'exit,') }], { document: TABLE });
  expect(project.textOf(MAIN)).toContain('"textKey": "exit"');
  expect(project.textOf('/a.lua')).toBe(before[1].replaceAll('quit', 'exit'));
  expect(project.pendingSaves().find(({ path }) => path === TABLE).content).toMatch(/^\ufeffkey,en/);
  project.undo(TABLE);
  expect([MAIN, '/a.lua'].map((path) => project.textOf(path))).toEqual(before);
});

test('checks find unknown keys, twins and missing glyphs, and forget them once mended', async () => {
  const objects = [
    scripted('a', '/a.lua', [label({ textKey: 'qiut' })]),
    { id: 'b', components: [label({ textKey: 'quit' })] },
  ];
  const { project, index, readAsset } = createProject(objects, {
    '/a.strings.csv': 'key,en,ja\nquit,Quit,終了\nboth,A,A',
    '/b.strings.csv': 'key,en\nboth,B',
    '/a.lua': 'locale.text("quit")\nlocale.text("gone")\nlocale.text("item." .. 1)',
  });
  const messages = () => index.problems().map(({ file, message }) => `${file} ${message}`);
  expect(messages()).toEqual([
    expect.stringMatching(/a.lua No string table has the key "gone"/),
    expect.stringMatching(/a.strings.csv \/b.strings.csv has the key "both" too/),
    expect.stringMatching(/b.strings.csv It has no column for ja/),
    expect.stringMatching(/main.scene.json No string table has the key "qiut".*quit/),
  ]);
  const { bundle } = await buildBundle(index, { readAsset });
  expect(checkGlyphs(index.scene(MAIN), bundle)).toMatchObject([
    { object: 'b', message: expect.stringMatching(/lacks 終 了.* in ja/) },
  ]);
  project.execute([{ op: 'setText', file: '/b.strings.csv', text: 'key,en,ja\ngone,a,a\nqiut,b,b' }], {
    document: MAIN,
  });
  expect(messages()).toEqual([]);
});

test('a table in a legacy encoding stops the build', async () => {
  await expect(startGame([], { [TABLE]: Buffer.from('key,de\na,Münze', 'latin1') })).rejects.toThrow(
    /game.strings.csv.*2.*Save the file as UTF-8/,
  );
});
