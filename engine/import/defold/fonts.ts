import { readFontMetrics } from '../../assets/text/font-file';
import { STYLE_FILE_FIELDS } from '../../assets/text/style';
import type { JsonObject } from '../../base/json';
import { clamp } from '../../base/math/scalar';
import { hasSuffix } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { resolveSource } from '../source';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { lean } from './values';

const MAX_CODE_POINT = 0x10ffff;

/** From the text form of BMFont: lines like `char id=65 x=0 y=0 width=8`. */
async function bitmapFontOf(unit: Unit, path: string): Promise<JsonObject> {
  unit.merged.push(path);
  const lines = (await unit.project.text(path)).split(/\r\n|\r|\n/).map((text, i) => {
    const pairs = Array.from(text.matchAll(/\b(\w+)=(?:"([^"]*)"|(\S+))/g), ([, key, a, b]) => [key, a ?? b] as const);
    const values = new Map(pairs);
    const number = (key: string, least = -1e6, most = 1e6): number => {
      const value = Number(values.get(key));
      if (Number.isInteger(value) && value >= least && value <= most) return value;
      throw new ProblemError(path, `${key} must be a whole number from ${least} to ${most}.`, { line: i + 1 });
    };
    return { kind: /^\s*(\w*)/.exec(text)?.[1], values, number, line: i + 1 };
  });
  const [[common], [page, ...others], characters] = ['common', 'page', 'char'].map((wanted) =>
    lines.filter(({ kind }) => kind === wanted),
  );
  if (!common || !page || others.length > 0)
    throw new ProblemError(path, 'A bitmap font must be in the text form of BMFont, with one page.', { line: 1 });
  return {
    fontSize: common.number('lineHeight', 1, 2048),
    lineHeight: 1,
    sheet: unit.need(resolveSource(path, page.values.get('file') ?? ''), { file: path, line: page.line }),
    baseline: common.number('base'),
    // Some tools give the glyph for missing letters the id -1.
    glyphs: characters
      .filter(({ number }) => number('id', -1, MAX_CODE_POINT) >= 0)
      .map(({ number }) => ({
        character: String.fromCodePoint(number('id', 0, MAX_CODE_POINT)),
        rect: ['x', 'y', 'width', 'height'].map((key) => number(key, 0)),
        offset: [number('xoffset'), number('yoffset')],
        advance: number('xadvance'),
      })),
  };
}

async function outlineFontOf(unit: Unit, font: Message, path: string | undefined): Promise<JsonObject> {
  const metrics = path === undefined ? undefined : readFontMetrics(await unit.project.bytes(path));
  const hasShadow = font.number('shadow_alpha') > 0;
  const reach = (name: string): number => clamp(font.number(name), -256, 256);
  return {
    font: unit.need(path ?? ''),
    fontSize: font.number('size', 15),
    // Defold's own font is bold.
    bold: path === undefined,
    ...(metrics && { lineHeight: Number(((metrics.ascent + metrics.descent) / metrics.unitsPerEm).toFixed(3)) }),
    outlineWidth: font.number('outline_alpha') > 0 ? reach('outline_width') : 0,
    ...(hasShadow && { shadowOffset: [reach('shadow_x'), reach('shadow_y')], shadowBlur: reach('shadow_blur') }),
  };
}

export async function convertFont(unit: Unit, out: string): Promise<void> {
  const font = await unit.project.message(unit.path);
  const path = font.text('font').startsWith('/builtins/') ? undefined : unit.find(font.text('font'), font);
  const values = path && hasSuffix(path, ['.fnt']) ? bitmapFontOf(unit, path) : outlineFontOf(unit, font, path);
  unit.document(out, lean(STYLE_FILE_FIELDS, { ...(await values), cutsWords: false }));
}
