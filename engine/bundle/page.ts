/** Every page that an export writes starts with this, which is how a later export knows that it may replace it. */
export const PAGE_SIGNATURE = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="Diorama">\n';

export const PAGE_FILE = 'index.html';
export const SCRIPT_FILE = 'game.js';

/** The element that says "Loading" until the first frame, and that later shows what went wrong. */
export const NOTICE_ID = 'notice';

const STYLE = `html, body { height: 100%; margin: 0; overflow: hidden; background: #0e1017; }
canvas { position: fixed; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none; }
#${NOTICE_ID} { position: fixed; inset: 0; z-index: 1; display: grid; place-content: center; padding: 32px;
  overflow: auto; background: #0e1017d9; color: #d7dbe7; font: 15px/1.6 system-ui, sans-serif; text-align: center;
  white-space: pre-wrap; overflow-wrap: anywhere; }
progress { width: 240px; margin: 8px auto; accent-color: #7c86ff; color-scheme: dark; }
#${NOTICE_ID}:is(:has(progress), [hidden])::after { content: attr(data-trouble); max-width: 440px; }
#${NOTICE_ID}[hidden] { display: none; }
#${NOTICE_ID}[hidden][data-trouble] { display: grid; inset: auto 0 0; padding: 8px; pointer-events: none; }`;

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Both sequences can end or unbalance a script element. In minified code they occur only in literals and comments. */
export const escapeScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3C');

/** The page around a game, in an export and in play mode alike: what comes before and after the text of its script. */
export function pageAround(title: string, src?: string): [opening: string, ending: string] {
  const opening = `${PAGE_SIGNATURE}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>
${STYLE}
</style>
<body>
<div id="${NOTICE_ID}" role="status">Loading…<progress aria-label="Loading"></progress><noscript>This game needs JavaScript.</noscript></div>
<script${src === undefined ? '' : ` src="${escapeHtml(src)}"`}>`;
  return [opening, '</script>\n</body>\n'];
}

export const gamePage = (title: string, src: string): string => pageAround(title, src).join('');
