import { expect, it } from 'vitest';
import { createRegistry } from '../../catalog/catalog';
import { componentReference } from './component-reference';

it('the manual has the current component reference (rewrite it with: npx vitest run reference -u)', async () => {
  await expect(componentReference(createRegistry())).toMatchFileSnapshot('../../../docs/components.md');
});
