import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, EYE, GREEN, object, RED } from './support/picture';
import { pixelsOf, solidPng } from './support/pixels';

test.use({ viewport: { width: 640, height: 360 } });

const TEXT = '[color=red]HH[/color] [img]/dot.png[/img] [color=blue]HH[/color]';
const FILES = {
  '/dot.png': solidPng(4, 4, GREEN),
  '/a.lua': `function update() if input.is_pressed("key_space") then go.set("#label", "visible_characters", -1) end end`,
};

for (const [direction, text, isRedOnLeft] of [
  ['left to right', TEXT, true],
  // Marks of direction put each part in a paragraph that runs the other way.
  ['right to left', TEXT.replaceAll('[color', '\u200f[color').replace(' [img]', '\u200f[img]'), false],
] as const) {
  test(`an export reveals coloured words and a picture from ${direction}, and moves nothing`, async ({
    cli,
    makeProject,
    page,
  }) => {
    const label = { id: 'label', type: 'label', text, markup: true, fontSize: 80, visibleCharacters: 3 };
    const objects = [EYE, object('words', [0, 0], label, { id: 'script', file: '/a.lua' })];
    const { dir } = makeProject({ files: { ...sceneFiles(objects, { background: [0, 0, 0] }), ...FILES } });
    expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
    await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
    await expect.poll(async () => (await pixelsOf(page)).find(RED).count).toBeGreaterThan(0);
    const partly = await pixelsOf(page);
    expect({ picture: partly.find(GREEN).count, later: partly.find(BLUE).count }).toEqual({ picture: 0, later: 0 });

    await page.keyboard.press('Space');
    await expect.poll(async () => (await pixelsOf(page)).find(BLUE).count).toBeGreaterThan(0);
    const whole = await pixelsOf(page);
    expect(whole.find(RED)).toEqual(partly.find(RED));
    expect(whole.find(GREEN).count).toBe(80 * 80);
    expect(whole.find(RED).x < whole.find(BLUE).x).toBe(isRedOnLeft);
  });
}
