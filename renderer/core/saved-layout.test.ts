import { expect, test, vi } from 'vitest';
import { call } from '../host/server';
import { SavedLayout } from './saved-layout';

vi.mock('../host/server', () => ({ call: vi.fn(async () => ({})) }));

test('a guide that was drawn just before the page closes is stored, once, by a request that outlives the page', async () => {
  const layout = await SavedLayout.load('/game');
  const guides = [{ axis: 0, at: 16 } as const];
  vi.mocked(call).mockClear();
  layout.guides.set('/main.scene.json', guides);
  layout.keep();
  layout.flushBeforeUnload();
  layout.flushBeforeUnload();
  expect(call).toHaveBeenCalledExactlyOnceWith(
    'POST /api/preferences',
    { 'desk /game': expect.objectContaining({ guides: { '/main.scene.json': guides } }) },
    { keepalive: true },
  );
});
