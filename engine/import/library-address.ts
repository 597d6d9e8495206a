import { fileNameOf } from '../base/paths';

/** A library's zip, a sentence that says why there is none and what to do, or an earlier zip and why there is no newer. */
export type LibraryAnswer = Uint8Array | string | { earlier: Uint8Array; fault: string };

/** The host's way to the libraries that a source names but does not hold. It answers in the order of `urls`. */
export type FindLibraries = (urls: readonly string[]) => Promise<LibraryAnswer[]>;

/** An address as it may be shown or stored: without its password, or a query that may hold a token. */
export const shownAddress = (url: string): string => url.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '');

/** The name of a library's repository on GitHub or GitLab, or else of its zip. */
export function libraryNameOf(url: string): string {
  const path = shownAddress(url);
  const [, repository] = /([^/]+)\/(?:-\/)?(?:archive|releases|zipball)\//.exec(path) ?? [];
  return repository ?? fileNameOf(path).replace(/\.zip$/i, '');
}

/** What the name of a library's zip starts with in Defold's cache: the SHA-1 of its address. */
export async function cacheKeyOf(url: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-1', new TextEncoder().encode(url));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
