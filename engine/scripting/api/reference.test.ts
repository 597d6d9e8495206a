import { expect, it } from 'vitest';
import { createRegistry } from '../../catalog/catalog';
import { SCRIPT_APIS } from '../../catalog/script-apis';
import { signatureSource } from '../typescript/typings/signatures';
import { scriptTypesOf } from '../typescript/typings/typings';
import { referencePage } from './reference';

it('the manual has the current script reference (rewrite it with: npx vitest run reference -u)', async () => {
  await expect(referencePage(SCRIPT_APIS, signatureSource(scriptTypesOf(createRegistry())))).toMatchFileSnapshot(
    '../../../docs/script-api.md',
  );
});
