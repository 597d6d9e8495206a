import { expect, it } from 'vitest';
import { SCRIPT_APIS } from '../../catalog/script-apis';
import { referencePage } from './reference';

it('the manual has the current script reference (rewrite it with: npx vitest run reference -u)', async () => {
  await expect(referencePage(SCRIPT_APIS)).toMatchFileSnapshot('../../../docs/script-api.md');
});
