import { own } from '../../base/json';
import { lineageOf } from './codes';

/** Written out, since what `Intl.DisplayNames` says differs between machines, and a game's texts must not. */
const NAMES: Record<string, string> = {
  ...{ af: 'Afrikaans', ar: 'العربية', be: 'Беларуская', bg: 'Български', bn: 'বাংলা', ca: 'Català', cs: 'Čeština' },
  ...{ cy: 'Cymraeg', da: 'Dansk', de: 'Deutsch', el: 'Ελληνικά', en: 'English', eo: 'Esperanto', es: 'Español' },
  ...{ et: 'Eesti', eu: 'Euskara', fa: 'فارسی', fi: 'Suomi', fil: 'Filipino', fr: 'Français', ga: 'Gaeilge' },
  ...{ gl: 'Galego', he: 'עברית', hi: 'हिन्दी', hr: 'Hrvatski', hu: 'Magyar', id: 'Bahasa Indonesia', is: 'Íslenska' },
  ...{ it: 'Italiano', ja: '日本語', ka: 'ქართული', kk: 'Қазақша', ko: '한국어', lt: 'Lietuvių', lv: 'Latviešu' },
  ...{ ms: 'Bahasa Melayu', nb: 'Norsk bokmål', nl: 'Nederlands', nn: 'Norsk nynorsk', no: 'Norsk', pl: 'Polski' },
  ...{ pt: 'Português', ro: 'Română', ru: 'Русский', sk: 'Slovenčina', sl: 'Slovenščina', sq: 'Shqip', sr: 'Српски' },
  ...{ sv: 'Svenska', sw: 'Kiswahili', ta: 'தமிழ்', th: 'ไทย', tr: 'Türkçe', uk: 'Українська', ur: 'اردو' },
  ...{
    vi: 'Tiếng Việt',
    zh: '中文',
    'zh-Hans': '简体中文',
    'zh-CN': '简体中文',
    'zh-Hant': '繁體中文',
    'zh-TW': '繁體中文',
  },
  ...{ 'es-419': 'Español (Latinoamérica)', 'pt-BR': 'Português (Brasil)', 'pt-PT': 'Português (Portugal)' },
};

/** What a language calls itself. One that is not listed goes by its code. */
export function languageName(code: string): string {
  const known = lineageOf(code).find((each) => own(NAMES, each));
  if (known === undefined) return code;
  return known === code ? NAMES[known] : `${NAMES[known]} (${code.slice(known.length + 1)})`;
}
