import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLES, samplesIn } from '../engine/testing/manual';
import { writeFiles } from '../main/testing/files';
import { ROOT } from './support/cli';
import { expect } from './support/fixtures';
import { EYE, GREEN, object, paintedPng, sprite, test } from './support/picture';

const readText = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const hasScript = (name: string) => () => expect(JSON.parse(readText('package.json')).scripts).toHaveProperty(name);
const namesElectron = (line: string) => {
  expect(line).toContain(' node_modules/electron/dist/');
  expect(existsSync(join(ROOT, 'node_modules/electron'))).toBe(true);
};

/** By how they start, the commands that a test cannot run, with what can be checked of each. */
const NOT_RUN: Record<string, (line: string) => void> = {
  'npm start': hasScript('start'),
  'npm test': hasScript('test'),
  'npm run bench': hasScript('bench'),
  // The project has these installed, and imports.spec.ts plays the page's sample with them.
  'npm install'(line) {
    const { devDependencies } = JSON.parse(readText('package.json'));
    expect(Object.keys(devDependencies)).toEqual(expect.arrayContaining(line.split(' ').slice(2)));
  },
  // It needs an account at itch.io. The folder is the one that the export dialog offers.
  butler: (line) => expect(line).toMatch(/^butler (login|push game-(\w+) \S+:\2)$/),
  'sudo chown root': namesElectron,
  'sudo chmod 4755': namesElectron,
  'NODE_OPTIONS=--expose-gc DIORAMA_REWIND_MINUTES=10 npx vitest'(line) {
    const [, file, title] = /run (\S+) -t '(.*)'/.exec(line);
    for (const text of [title, 'DIORAMA_REWIND_MINUTES']) expect(readText(`engine/${file}.test.ts`)).toContain(text);
  },
};

/** A `console` sample is one command after `$`, and then what it prints. */
const COMMANDS = samplesIn('sh', 'console').flatMap(({ language, code }) => {
  const lines = code.trim().split(/\r?\n/);
  return language === 'sh'
    ? lines.map((line) => ({ line: line.replace(/\s+#.*/, ''), prints: undefined }))
    : { line: lines[0].slice('$ '.length), prints: lines.slice(1) };
});

test('every sample is in a language that a test runs, or is a diagram or a message', () => {
  // The first four are run by engine/examples/manual.test.ts.
  const run = samplesIn('lua', 'json', 'ts', 'csv', 'sh', 'console', 'js', 'glsl');
  expect(SAMPLES.filter((sample) => !run.includes(sample)).map(({ name }) => name)).toEqual([
    'architecture.mermaid.0',
    'replays.text.0',
    // A line of markup, which that test checks too.
    'text.text.0',
  ]);
});

test("the manual's commands run, and print what it shows", async ({ cli, scratch }) => {
  writeFiles(scratch, { 'map.tmj': { width: 1, height: 1, tilewidth: 8, tileheight: 8, layers: [] } });
  const filled = (word: string) =>
    ({ SOURCE: 'map.tmj', DIR: 'game' })[word] ?? (word.startsWith('examples/') ? join(ROOT, word) : word);
  for (const { line, prints } of COMMANDS) {
    const [program, ...words] = line.split(/\s+/);
    if (program === 'diorama') {
      const { status, stdout, stderr } = await cli.run(...words.map(filled));
      expect(status, `${line}\n${stderr}`).toBe(0);
      if (prints) expect(stdout.trim().split('\n')).toEqual(prints);
      continue;
    }
    const start = Object.keys(NOT_RUN).find((each) => line.startsWith(each));
    expect(start, `"${line}" is neither run nor listed in NOT_RUN`).toBeDefined();
    NOT_RUN[start](line);
  }
});

test("the manual's shaders compile and draw, and its JavaScript runs in an export", async ({ expectPicture, page }) => {
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const shaders = samplesIn('glsl').map(({ name, code }) => ({ name, code, isVertex: code.includes('gl_Position') }));
  const files = shaders.flatMap(({ name, code, isVertex }) => {
    const path = `/${name}.${isVertex ? 'vert' : 'frag'}`;
    return [
      [path, code],
      [`/${name}.material.json`, { [isVertex ? 'vertex' : 'fragment']: path }],
    ];
  });
  const sprites = shaders.map(({ name }, i) =>
    object(name, [i * 20, 0], sprite({ image: '/green.png', material: `/${name}.material.json` })),
  );
  await expectPicture(
    [EYE, ...sprites],
    { ...Object.fromEntries(files), '/green.png': paintedPng(16, 16, () => GREEN) },
    shaders.map((_, i) => [320 + i * 20, 180, GREEN]),
  );
  // shipping.spec.ts and desktop.spec.ts run two bridges. The third needs a phone's plugin, and its page says that it is not run.
  const bridges = ['saves.js.0', 'desktop.js.0', 'phones.js.0'];
  const [script, ...others] = samplesIn('js').filter(({ name }) => !bridges.includes(name));
  expect(others.map(({ name }) => name)).toEqual([]);
  const report = await page.evaluate(`(async () => { ${script.code}; return [hash, objects.length]; })()`);
  expect(report).toEqual([expect.stringMatching(/^[\da-f]{16}$/), sprites.length + 1]);
  // A shader that does not compile is drawn with the plain one, and says so only here.
  expect(errors).toEqual([]);
});
