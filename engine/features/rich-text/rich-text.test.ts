import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { escapeMarkup } from '../../assets/text/markup';
import { shownLayout } from '../../assets/text/shown-text';
import { buildBundle } from '../../bundle/build';
import { printed, scripted, startLua } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { checkAgainstGame } from './checks';
import { parseMarkup } from './parse';

const WIDE = new Uint8Array(PNG.sync.write(new PNG({ width: 8, height: 4 })));
const ART = { '/wide.png': WIDE, '/a.atlas.json': { format: 1, images: ['/wide.png'] } };
const BOUND = {
  '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
  '/a.bindings.json': {
    format: 1,
    bindings: ['GamepadRpadDown', 'Space', 'MouseLeft'].map((trigger) => ({ trigger, action: 'jump' })),
  },
};
const label = (text, more = {}) => ({ id: 'label', type: 'label', text, markup: true, ...more });
const sign = (...components) => [{ id: 'sign', components }];
const shownOf = (source) =>
  parseMarkup(source, 10)
    .pieces.map(({ text }) => text)
    .join('');
const labelOf = (game) => game.mainWorld.components.all({ name: 'label' })[0].data;
const layoutOf = (game) => shownLayout(game, labelOf(game), 0);

describe('markup', () => {
  it('nests looks, and leaves an open tag on to the end', () => {
    expect(parseMarkup('a[b]b[color=#f008]c[/color][/b][font_size=20][wave amp=50]d', 10)).toEqual({
      faults: [],
      pieces: [
        { text: 'a', look: {} },
        { text: 'b', look: { bold: true } },
        { text: 'c', look: { bold: true, color: [1, 0, 0, 0x88 / 255] } },
        { text: 'd', look: { fontSize: 20, wave: { reach: 5, speed: 5 } } },
      ],
    });
  });

  it.each([
    ['[colour=red]', 'Did you mean "color"?'],
    ['[color=gld]', 'Did you mean "gold"?'],
    ['[color]', 'Write it like [color=gold]'],
    ['[font_size=0]', 'must be a number from 1 to 2048'],
    ['[wave size=2]', 'Write it like [wave amp=50 freq=5]'],
    ['[/b]', 'No [b] is open here'],
    ['[input=Keye]', 'Did you mean "KeyE"?'],
    ['[img]coin.png', '[img]/art/coin.png[/img]'],
    ['[constructor]', 'write [lb] or [rb]'],
  ])('shows %s as text, and says how to mend it', (source, advice) => {
    expect(shownOf(source)).toBe(source);
    expect(parseMarkup(source, 10).faults).toEqual([
      expect.objectContaining({ advice: expect.stringContaining(advice) }),
    ]);
  });

  it('reads any text, and shows escaped text as it is wherever that is put', () => {
    const unit = fc.constantFrom(
      ...'[]/= x1"',
      '[b]',
      '[/b]',
      '[img]',
      '[/img]',
      '/a.png',
      '[color=',
      'red',
      '[lb]',
      '[wave',
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(shownOf(text).length).toBeLessThanOrEqual(text.length);
        expect(shownOf(`[b]${escapeMarkup(text)}[/b]`)).toBe(text);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('is escaped and filled by scripts in both languages', async () => {
    const body = 'print(markup.format("[b]{name}[/b] {n} {other}", { name = "[wave]{n}", n = 3 }), markup.escape("["))';
    expect(await printed(body)).toEqual(['[b][lb]wave[rb]{n}[/b] 3 {other} [lb]']);
    const source = `import { defineScript, markup } from 'diorama';
      export default defineScript({ init() { console.log(markup.format('{a}', { a: '[b]' })); } });`;
    const { log, problems } = await startGame([scripted('a', '/a.ts')], { '/a.ts': source });
    expect({ log, problems }).toEqual({ log: ['[lb]b[rb]'], problems: [] });
  });
});

describe('pictures', () => {
  const TEXT = '[img]/wide.png[/img][img=30]/a.atlas.json#wide[/img][img height=50]/wide.png[/img]';

  it('are carried, take their room, and make their line higher', async () => {
    const { game } = await startGame(sign(label(TEXT, { fontSize: 10 })), ART);
    expect(layoutOf(game)).toMatchObject({ width: 20 + 30 + 100, height: 50 });
  });

  it('follow a move, and undo with it', async () => {
    const { project, index, readAsset } = createProject(sign(label(TEXT)), ART);
    const text = () => index.scene(MAIN).byId('/sign').components[0].values.text;
    await project.hold(['/wide.png'], readAsset);
    project.execute([{ op: 'moveFile', file: '/wide.png', to: '/art/wide.png' }], { document: '/diorama.json' });
    expect({ text: text(), problems: index.problems() }).toEqual({
      text: TEXT.replaceAll(']/wide.png', ']/art/wide.png'),
      problems: [],
    });
    project.undo('/diorama.json');
    expect(text()).toBe(TEXT);
  });
});

describe('checks', () => {
  it('name the place of a bad tag until it is mended', () => {
    const { project, index } = createProject(sign(label('Hi\nyo [colr=red]')));
    expect(index.problems()).toMatchObject([
      {
        severity: 'warning',
        object: 'sign',
        field: 'text',
        message: expect.stringMatching(/line 2, column 4.*"color"/),
      },
    ]);
    project.execute([{ op: 'set', object: 'sign', component: 'label', field: 'markup', value: false }], {
      document: MAIN,
    });
    expect(index.problems()).toEqual([]);
  });

  it('find unknown actions and frames, and missing glyphs', async () => {
    const path = createRequire(import.meta.url).resolve('@fontsource/tiny5/files/tiny5-latin-400-normal.woff2');
    const text = label('[action=jmp][img]/a.atlas.json#wid[/img] a日本', { font: '/a.woff2' });
    const { index, readAsset } = createProject(sign(text), { ...ART, ...BOUND, '/a.woff2': readFileSync(path) });
    const { bundle } = await buildBundle(index, { readAsset });
    expect(checkAgainstGame(index.scene(MAIN), bundle).map(({ message }) => message)).toEqual([
      expect.stringContaining('Did you mean "jump"?'),
      expect.stringContaining('Did you mean "wide"?'),
      expect.stringContaining('/a.woff2 and its fallbacks lack 日 本.'),
    ]);
  });
});

it('shows the icon of the device in use, with no script, and rewinds it', async () => {
  const { game } = await startGame(sign(label('[action=jump]')), BOUND);
  const iconAfter = (...events) => {
    game.step(events);
    const { shape, label } = layoutOf(game).cells[0].inset.icon;
    return `${shape} ${label}`;
  };
  const pad = (value) => ({ gamepad: { index: 0, input: 'GamepadLstickLeft', value } });
  expect([iconAfter(), iconAfter(pad(0.2)), iconAfter(pad(1))]).toEqual(['key Space', 'key Space', 'button A']);
  const snapshot = takeSnapshot(game);
  expect(iconAfter({ down: 'MouseLeft' }, { touch: { id: 1, at: [0, 0] } })).toBe('mouse ');
  expect(iconAfter({ down: 'KeyQ' })).toBe('key Space');
  restoreSnapshot(game, snapshot);
  expect(iconAfter()).toBe('button A');
});

it('tells scripts the device and the bound input', async () => {
  const source =
    'function update() print(input.get_device(), input.get_bound_input("jump"), input.get_bound_input("no")) end';
  const { game, log } = await startLua(source, { files: BOUND });
  game.step([]);
  game.step([{ gamepad: { index: 0, input: 'GamepadStart', value: 1 } }]);
  expect(log).toEqual(['keyboard\tSpace\tnil', 'gamepad\tGamepadRpadDown\tnil']);
});

describe('revealing', () => {
  it('counts graphemes and icons, and no tags', async () => {
    const components = [label('[b]e\u0301[/b] 👩‍👩‍👧\n[input=KeyE]'), label('[b]\t', { id: 'plain', markup: false })];
    const body = 'print(label.get_character_count("#label"), label.get_character_count("#plain"))';
    expect(await printed(body, { components })).toEqual(['5 4']);
  });

  it('is animated by scripts without laying the text out again', async () => {
    const source = `function init() go.set("#label", "visible_characters", 0)
      go.animate("#label", "visible_characters", go.PLAYBACK_ONCE_FORWARD, 10, go.EASING_LINEAR, 1) end`;
    const { game, step, problems } = await startLua(source, { components: [label('0123456789')] });
    const layout = layoutOf(game);
    step(33);
    expect({ shown: Math.floor(labelOf(game).visibleCharacters), problems }).toEqual({ shown: 5, problems: [] });
    expect(layoutOf(game)).toBe(layout);
  });

  it('types a text out at its speed, starts again when it changes, and rewinds', async () => {
    const { game, step } = await startGame(sign(label('abcdef', { markup: false, revealSpeed: 10 })));
    const shownAfter = (steps) => {
      step(steps);
      return Math.floor(labelOf(game).visibleCharacters);
    };
    expect([shownAfter(0), shownAfter(20)]).toEqual([0, 3]);
    const snapshot = takeSnapshot(game);
    expect(shownAfter(60)).toBe(6);
    const straight = hashGame(game);
    restoreSnapshot(game, snapshot);
    step(60);
    expect(hashGame(game)).toBe(straight);
    labelOf(game).text = 'again';
    expect(shownAfter(1)).toBe(0);
  });

  it('works on a text node that a script sets up', async () => {
    const source = `function init() node = gui.new_text_node(vmath.vector3(), "[b]abcdef")
        gui.set_markup(node, true) gui.set_reveal_speed(node, 10) end
      function update() print(math.floor(gui.get_visible_characters(node)), gui.get_character_count(node)) end`;
    const files = { '/a.gui.json': { format: 1, objects: [scripted('gui', '/a.lua')] }, '/a.lua': source };
    const { step, log, problems } = await startGame(sign({ id: 'gui', file: '/a.gui.json' }), files);
    step(21);
    expect({ last: log.at(-1), problems }).toEqual({ last: '3\t6', problems: [] });
  });
});

it('is carried for a script that turns markup on', async () => {
  const body = 'go.set("#label", "markup", true) print(label.get_character_count("#label"))';
  expect(await printed(body, { components: [label('[b]ab', { markup: false })] })).toEqual(['2']);
});

const TRACK = { component: 'label', field: 'visibleCharacters', keys: [{ value: 0 }] };

it.each([
  ['a plain label', [label('a', { markup: false })], []],
  ['Unicode layout', [label('a', { markup: false, unicodeLayout: true })], ['typesetting']],
  ['markup', [label('a')], ['typesetting', 'rich-text']],
  [
    'an animated reveal',
    [label('a', { markup: false }), { id: 'a', type: 'animator', clips: [{ tracks: [TRACK] }] }],
    ['typesetting', 'rich-text'],
  ],
])('a game with %s carries only what that needs', async (_, components, expected) => {
  const { game } = await startGame(sign(...components));
  expect(game.bundle.features.filter((name) => ['typesetting', 'rich-text'].includes(name))).toEqual(expected);
});
