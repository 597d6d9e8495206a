import { capitalized } from '../../base/letter-case';

// Language codes, as BCP 47 writes them.

const CODE = /^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i;

/** `pt_br` as `pt-BR`, and `ZH-HANT` as `zh-Hant`. Undefined for text that is no language code. */
export function canonicalCode(text: string): string | undefined {
  if (!CODE.test(text)) return undefined;
  const [base, ...parts] = text.toLowerCase().split(/[-_]/);
  const cased = parts.map((part) =>
    part.length === 2 ? part.toUpperCase() : part.length === 4 ? capitalized(part) : part,
  );
  return [base, ...cased].join('-');
}

/** The code, then each more general one: `zh-Hant-TW`, `zh-Hant`, `zh`. */
export function lineageOf(code: string): string[] {
  return code.split('-').map((_, i, parts) => parts.slice(0, parts.length - i).join('-'));
}

/** Browsers and tables name Chinese by region or by script, and Norwegian in two ways. */
const EQUIVALENTS = [
  ['zh-Hant', 'zh-TW', 'zh-HK', 'zh-MO'],
  ['zh-Hans', 'zh-CN', 'zh-SG', 'zh'],
  ['nb', 'no'],
];

/** For the first wanted language that can be served: itself, a more general one, or another variety of it. */
export function bestLanguage(wanted: readonly string[], available: readonly string[]): string | undefined {
  for (const code of wanted.flatMap((each) => canonicalCode(each) ?? [])) {
    const lineage = lineageOf(code);
    const close = lineage.flatMap((each) => [each, ...(EQUIVALENTS.find((group) => group.includes(each)) ?? [])]);
    const found =
      close.find((each) => available.includes(each)) ?? available.find((each) => each.startsWith(`${lineage.at(-1)}-`));
    if (found) return found;
  }
  return undefined;
}
