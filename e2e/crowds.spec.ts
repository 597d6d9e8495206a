import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';

/** Does what Vite's `?inline` does. */
const inlineFiles = {
  name: 'inline',
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /\?inline$/ }, async ({ path, resolveDir, kind }) => ({
      path: (await resolve(path.replace('?inline', ''), { resolveDir, kind })).path,
      namespace: 'inline',
    }));
    onLoad({ filter: /./, namespace: 'inline' }, ({ path }) => ({
      contents: `data:;base64,${readFileSync(path, 'base64')}`,
      loader: 'text',
    }));
  },
};

let script = '';
test.beforeAll(async () => {
  const options = { entryPoints: ['e2e/support/crowd-bench.ts'], bundle: true, write: false, plugins: [inlineFiles] };
  script = (await build(options)).outputFiles[0].text;
});
test.beforeEach(({ page }) => page.addScriptTag({ content: script }));

/** With kerning, and with what the default font makes ligatures or other shapes of. */
const TEXTS = ['HP 1234', 'AVATAR To Wa.', 'Time 1:23 +100 -25 (3)', 'office -> 3x9', 'two lines\ngjpqy ÅÉ'];

for (const [name, style] of [
  ['small', { fontSize: 11 }],
  ['bold and spaced', { fontSize: 20, bold: true, tracking: 0.05, align: 'left' }],
  ['outlined, with a shadow', { fontSize: 22, outlineWidth: 2, shadowOffset: [2, -2] }],
  [
    'outlined and fading',
    { fontSize: 22, outlineWidth: 3, leading: 1.2, outline: [1, 1, 1, 1], color: [0, 0, 0, 0.5] },
  ],
  ['with a soft shadow', { fontSize: 22, shadowBlur: 3, shadowOffset: [2, -2] }],
]) {
  test(`labels that are ${name} look as their pictures do, in one draw call`, async ({ page }) => {
    const { lit, wrong, drawCalls } = await page.evaluate((given) => window.compareLabels(...given), [TEXTS, style]);
    expect(lit).toBeGreaterThan(1000);
    expect({ wrong, drawCalls }).toEqual({ wrong: 0, drawCalls: 1 });
  });
}

test('text that needs shaping is drawn whole', async ({ page }) => {
  const texts = ['مرحبا بالعالم', 'नमस्ते', 'e\u0301', 'a 👩‍👩‍👧'];
  const { wrong, drawCalls } = await page.evaluate((given) => window.compareLabels(given, {}), texts);
  expect({ wrong, drawCalls }).toEqual({ wrong: 0, drawCalls: texts.length });
});

test('ever new glyphs take bounded memory, and spoil no label that was drawn before', async ({ page }) => {
  const { lit, wrong, mostBytes } = await page.evaluate(() => window.churnLabels(50));
  expect({ isDrawn: lit > 300, wrong }).toEqual({ isDrawn: true, wrong: 0 });
  expect(mostBytes).toBeLessThan(72 * 2 ** 20);
});

test('a moving crowd is placed by the graphics card, and looks as one that is drawn from scratch', async ({ page }) => {
  const { lit, wrong, uploadedBytes, drawCalls } = await page.evaluate(() => window.compareCrowd(6000));
  expect(lit).toBeGreaterThan(10_000);
  expect({ wrong, drawCalls }).toEqual({ wrong: 0, drawCalls: 1 });
  expect(uploadedBytes).toBeLessThan(6000 * 12);
});
