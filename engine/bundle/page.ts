/** Every page that an export writes starts with this, which is how a later export knows that it may replace it. */
export const PAGE_SIGNATURE = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="Diorama">\n';

export const PAGE_FILE = 'index.html';
export const SCRIPT_FILE = 'game.js';
export const LICENCES_FILE = 'third-party-licences.txt';
/** What makes a web export one that installs. */
export const APP_FILES = {
  manifest: 'game.webmanifest',
  worker: 'game-worker.js',
  smallIcon: 'game-192.png',
  icon: 'game-512.png',
  maskableIcon: 'game-maskable.png',
} as const;

/** The element that the game fills. */
export const STAGE_ID = 'diorama-stage';
/** The element that says "Loading" until the first frame, and that later shows what went wrong. */
export const NOTICE_ID = 'notice';
export const SPLASH_ID = 'diorama-splash';

/** Where the game goes in a page of the user's own. */
export const GAME_MARK = '{{game}}';

const [STAGE, NOTICE, SPLASH] = [STAGE_ID, NOTICE_ID, SPLASH_ID].map((id) => `#${id}`);

const STAGE_STYLE = `${STAGE} { position: relative; width: 100%; height: 100%; overflow: hidden; background: #0e1017;
  -webkit-user-select: none; user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
:root:fullscreen ${STAGE} { position: fixed; inset: 0; z-index: 2147483647; }
${STAGE} > canvas { position: absolute; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none; }
${NOTICE} { position: absolute; inset: 0; z-index: 3; display: grid; place-content: center; padding: 32px;
  overflow: auto; background: #0e1017d9; color: #d7dbe7; font: 15px/1.6 system-ui, sans-serif; text-align: center;
  white-space: pre-wrap; overflow-wrap: anywhere; -webkit-user-select: text; user-select: text; }
${NOTICE} progress { width: 240px; margin: 8px auto; accent-color: #7c86ff; color-scheme: dark; }
${NOTICE}:is(:has(progress), [hidden])::after { content: attr(data-trouble); max-width: 440px; }
${NOTICE}[hidden] { display: none; }
${NOTICE}[hidden][data-trouble] { display: grid; inset: auto 0 0; padding: 8px; pointer-events: none; }`;

const SPLASH_STYLE = `${SPLASH} { position: absolute; inset: 0; z-index: 2; width: 100%; height: 100%; object-fit: contain;
  box-sizing: border-box; padding-bottom: 48px; }
${SPLASH} + ${NOTICE} { top: auto; padding: 0 0 16px; background: none; font-size: 0; }
${SPLASH} + ${NOTICE} progress { font-size: 15px; }
${SPLASH} + ${NOTICE}::after { background: #0e1017d9; font-size: 15px; }`;

const OWN_TEMPLATE = `<style>html, body { height: 100%; margin: 0; overflow: hidden; background: #0e1017; }</style>
<body>
${GAME_MARK}
</body>
`;

export interface PageLook {
  title: string;
  version?: string;
  /** A URL. */
  icon?: string;
  /** A picture's URL, and the CSS colour around it. */
  splash?: { src: string; background: string; isPixelArt: boolean };
  /** It reaches under a phone's notch from the start. Otherwise it does only once a GUI has a Safe area. */
  coversNotch?: boolean;
  /** A page of the user's own, which has `GAME_MARK` once. */
  template?: string;
  /** Markup for the head, such as the scripts that must run before the game's. */
  head?: readonly string[];
}

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Both sequences can end or unbalance a script element. In minified code they occur only in literals and comments. */
export const escapeScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3C');

function splashMarkup({ splash }: PageLook): string {
  if (!splash) return '';
  const style = `background: ${splash.background}${splash.isPixelArt ? '; image-rendering: pixelated' : ''}`;
  return `<img id="${SPLASH_ID}" alt="" style="${escapeHtml(style)}" src="${escapeHtml(splash.src)}">\n`;
}

/**
 * The page around a game, in an export and in play mode alike: what comes before and after the text of its script. Our
 * part of the head comes first, and a browser joins a template's own `<html>` and `<head>` to it.
 */
export function pageAround(look: PageLook, src?: string): [opening: string, ending: string] {
  const { title, version = '', icon = 'data:,', template = OWN_TEMPLATE } = look;
  const unlessOwn = (own: RegExp, markup: string): string[] => (own.test(template) ? [] : [markup]);
  const head = [
    ...unlessOwn(
      /<meta[^>]+viewport/i,
      `<meta name="viewport" content="width=device-width, initial-scale=1${look.coversNotch ? ', viewport-fit=cover' : ''}">`,
    ),
    ...unlessOwn(/<title[\s>]/i, `<title>${escapeHtml(title)}</title>`),
    ...unlessOwn(/<link[^>]+rel=["']?(?:shortcut )?icon/i, `<link rel="icon" href="${escapeHtml(icon)}">`),
    `<style>\n${STAGE_STYLE}\n${look.splash ? `${SPLASH_STYLE}\n` : ''}</style>`,
    ...(look.head ?? []),
  ];
  const [before, after] = template
    .replace(/^\s*<!doctype[^>]*>\s*/i, '')
    .split(GAME_MARK)
    .map((part) =>
      part.replace(/\{\{(title|version)\}\}/g, (_, name) => escapeHtml(name === 'title' ? title : version)),
    );
  const opening = `${PAGE_SIGNATURE}${head.join('\n')}
${before}<div id="${STAGE_ID}">
${splashMarkup(look)}<div id="${NOTICE_ID}" role="status">Loading…<progress aria-label="Loading"></progress><noscript>This game needs JavaScript.</noscript></div>
</div>
<script${src === undefined ? '' : ` src="${escapeHtml(src)}"`}>`;
  return [opening, `</script>${after}`];
}

export const gamePage = (title: string, src: string): string => pageAround({ title }, src).join('');
