import { Book } from './book';

const byPathInDocs = (files: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(files).map(([path, value]) => [path.split('/docs/')[1], value]));

export const IMAGES = byPathInDocs(
  import.meta.glob<string>('../../../docs/images/*', { eager: true, query: '?url', import: 'default' }),
);

/** The manual is built into the editor, so it needs no network and always matches the version. */
export const BOOK = new Book(
  byPathInDocs(import.meta.glob<string>('../../../docs/*.md', { eager: true, query: '?raw', import: 'default' })),
  IMAGES,
);
