import { type Only, type Query, replace, search } from './matching';

export interface SearchJob {
  /** What has changed since the last job. A file without a text is gone. */
  changes: [path: string, text: string | undefined][];
  kind: 'search' | 'replace';
  query: Query;
  replacement: string;
  only?: Only;
}

const texts = new Map<string, string>();

addEventListener('message', ({ data: { changes, kind, query, replacement, only } }: MessageEvent<SearchJob>) => {
  for (const [path, text] of changes) {
    if (text === undefined) texts.delete(path);
    else texts.set(path, text);
  }
  postMessage(kind === 'search' ? search(texts, query, replacement) : replace(texts, query, replacement, only));
});
