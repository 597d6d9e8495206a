import { styleOf, TEXT_FIELDS } from '../../assets/text/style';
import { own } from '../../base/json';
import { lerp } from '../../base/math/scalar';
import { rooted } from '../../base/paths';
import { liveData } from '../../document/schema/field-values';
import type { Color } from '../../document/schema/fields';
import type { Bundle } from '../../world/bundle';
import { type PartName, type Style, THEME_FIELDS, type ThemeData, type WidgetState } from './theme-format';

/** A theme file with its lengths worked out, in design pixels. */
export interface Theme extends ThemeData {
  isPixel: boolean;
  isBold?: boolean;
  /** Between the edge of a part and its words. */
  padding: number;
  /** Of one line of words, with its padding. */
  rowHeight: number;
  /** Of borders and the caret. */
  line: number;
  radius: number;
  /** Rounds a length to the look's pixels. */
  snap(length: number): number;
  styleOf(part: PartName, state: WidgetState): Style;
}

const CLEAR: Color = [0, 0, 0, 0];

/** What multiplies a normal style's colours in each other state. */
export const SHADES: Record<WidgetState, Color> = {
  normal: [1, 1, 1, 1],
  hovered: [1.22, 1.22, 1.22, 1],
  focused: [1.12, 1.12, 1.12, 1],
  pressed: [0.78, 0.78, 0.78, 1],
  disabled: [0.85, 0.85, 0.85, 0.45],
};

/** The parts that show the focus, by a line in the accent colour. */
const RINGED: readonly PartName[] = ['button', 'row', 'selectedTab'];

const mix = (a: Color, b: Color, share: number): Color => a.map((part, i) => lerp(part, b[i], share)) as Color;
export const faded = ([r, g, b, alpha]: Color, share: number): Color => [r, g, b, alpha * share];
const shaded = (color: Color, shade: Color): Color => color.map((part, i) => Math.min(1, part * shade[i])) as Color;

function builtInStyle(theme: Theme, part: PartName): Style {
  const { panelColor, controlColor, accentColor, textColor, radius, line, isPixel } = theme;
  // A field is sunk into the panel: away from the colour of the text, so that it stays legible in a light theme too.
  const depth = panelColor[1] > textColor[1] ? 1 : 0;
  const sunk = mix(panelColor, [depth, depth, depth, panelColor[3]], 0.4);
  const edge = { borderWidth: line, borderColor: isPixel ? mix(controlColor, textColor, 0.25) : faded(textColor, 0.1) };
  const round = { cornerRadius: isPixel ? radius : theme.rowHeight };
  const styles: Record<PartName, Partial<Style>> = {
    button: { color: controlColor, ...edge },
    panel: { color: panelColor, ...edge, cornerRadius: isPixel ? radius : radius * 1.5 },
    row: { color: CLEAR },
    track: { color: controlColor, ...round },
    fill: { color: accentColor, ...round },
    knob: { color: textColor, ...round },
    field: { color: sunk, ...edge },
    tab: { color: mix(panelColor, controlColor, 0.3), textColor: mix(panelColor, textColor, 0.68) },
    selectedTab: { color: controlColor },
    option: { color: CLEAR },
    scrollbar: { color: faded(textColor, 0.35), cornerRadius: isPixel ? 0 : radius },
  };
  const plain = { image: '', slice9: CLEAR, color: CLEAR, borderWidth: 0, borderColor: CLEAR };
  return { ...plain, cornerRadius: radius, textColor, ...styles[part] };
}

function styleIn(theme: Theme, part: PartName, state: WidgetState): Style {
  const given = (wanted: WidgetState): Style | undefined =>
    theme.styles.find((style) => style.part === part && style.state === wanted);
  const normal = given('normal') ?? builtInStyle(theme, part);
  if (state === 'normal' || given(state)) return given(state) ?? normal;
  const { accentColor, textColor, line, isPixel } = theme;
  const [shade, alpha] = [SHADES[state], SHADES[state][3]];
  // A clear part has no colour to shade.
  const wash = state === 'disabled' ? CLEAR : part === 'option' ? faded(accentColor, 0.3) : faded(textColor, 0.06);
  return {
    ...normal,
    color: normal.color[3] === 0 ? wash : shaded(normal.color, shade),
    borderColor: faded(normal.borderColor, alpha),
    textColor: faded(normal.textColor, alpha),
    ...(RINGED.includes(part) &&
      (state === 'focused' || state === 'pressed') && {
        borderWidth: isPixel ? line : 2 * line,
        borderColor: accentColor,
      }),
  };
}

function createTheme(bundle: Bundle, data: ThemeData): Theme {
  const { pixelArt, designSize } = bundle.settings;
  const isPixel = data.look === 'auto' ? pixelArt : data.look === 'pixel';
  const side = Math.min(...designSize);
  const suited = pixelArt ? 8 * Math.max(1, Math.round(side / 240)) : Math.max(10, Math.round(side / 32));
  const { fontSize } = styleOf(bundle, {
    ...liveData(TEXT_FIELDS, {}),
    font: data.font,
    fontSize: data.fontSize || suited,
  });
  // One pixel of the pixel look, whose letters are eight of them high.
  const pixel = Math.max(1, Math.round(fontSize / 8));
  const grain = isPixel ? pixel : pixelArt ? 1 : 0;
  const snap = (length: number): number => (grain > 0 ? Math.round(length / grain) * grain : length);
  const theme: Theme = {
    ...data,
    ...{ fontSize, isPixel, snap },
    padding: snap(fontSize * (isPixel ? 0.5 : 0.65)),
    rowHeight: isPixel ? 2 * snap(fontSize) : 2 * Math.round(fontSize * 1.1),
    line: isPixel ? pixel : Math.max(1, Math.round(fontSize / 20)),
    radius: isPixel ? (pixelArt ? 2 : 0) : Math.round(fontSize * 0.38),
    styleOf: (part, state) => styleIn(theme, part, state),
  };
  return theme;
}

const themes = new WeakMap<object, { inputs: unknown[]; theme: Theme }>();

/** With an empty path, the project's theme or else the built-in one. */
export function themeIn(bundle: Bundle, path: string): Theme {
  const { settings, data } = bundle;
  const values = own(data, path || rooted(Reflect.get(settings, 'guiTheme') ?? ''));
  const known = themes.get(values ?? settings);
  const inputs = [settings, own(data, rooted(String(values?.font ?? '')))];
  if (known?.inputs.every((input, i) => input === inputs[i])) return known.theme;
  const theme = createTheme(bundle, liveData(THEME_FIELDS, values ?? {}));
  themes.set(values ?? settings, { inputs, theme });
  return theme;
}
