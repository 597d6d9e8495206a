/**
 * By version, the SHA-256 of its folder here. A release's folder holds what that release itself wrote, and is never
 * edited: a test that fails on it has found a broken promise, which is mended in the product.
 */
export const RELEASES: Record<string, string> = {
  '0.1.0': '1572b83146b0b075c960fb35dba95339d41c7da1e8d495d02aa5bd7a6d3a89d5',
};
