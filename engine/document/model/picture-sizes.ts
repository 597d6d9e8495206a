import { imageSize } from '../../base/image-size';
import type { Vec2 } from '../../base/math/quaternion';
import type { Patch } from './patch';
import type { ProjectReader } from './transaction';

/** A picture that cannot be read has no size. It is reported by whatever draws it, and not tried again until it changes. */
export type SizeReader = (paths: string[]) => Promise<(Vec2 | undefined)[]>;

/** Gives the pictures that have not been measured their `size`. Returns a patch for each, which only tells of that. */
export async function measure(
  { files }: ProjectReader,
  paths: readonly string[],
  sizesOf: SizeReader,
): Promise<Patch[]> {
  const pictures = [...new Set(paths)].flatMap((path) => {
    const file = files.get(path);
    return file?.kind === 'asset' && !('size' in file) ? { path, file } : [];
  });
  const unread = pictures.filter(({ file }) => !file.bytes);
  const sizes = unread.length > 0 ? await sizesOf(unread.map(({ path }) => path)) : [];
  for (const [i, { file }] of unread.entries()) file.size = sizes[i];
  for (const { file } of pictures) file.size ??= imageSize(file.bytes);
  return pictures.map(({ path, file }) => ({ kind: 'file', path, before: file, after: file }));
}
