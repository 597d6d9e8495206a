import { expect, it } from 'vitest';
import { createRegistry } from './catalog';

it('the list of document suffixes is current (rewrite it with: npx vitest run reference -u)', async () => {
  const suffixes = [...new Set(createRegistry().fileTypes.map(({ suffix }) => suffix))].sort();
  await expect(`${JSON.stringify(suffixes, undefined, 2)}\n`).toMatchFileSnapshot('document-suffixes.json');
});
