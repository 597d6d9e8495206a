import { type Atlas, readAtlas } from '@diorama/engine/assets/atlas/atlas';
import { soundValues } from '@diorama/engine/document/checks/validation';
import type { Editor } from '../../core/editor';
import { type Pictures, useImages } from '../../core/pictures';

export type { Pictures };

export function atlasAt({ project }: Editor, path: string): Atlas | undefined {
  const values = soundValues(project, path);
  return values && readAtlas(values);
}

export function usePictures(atlas: Atlas | undefined): Pictures | undefined {
  return useImages(atlas?.frames.map(({ image }) => image) ?? []);
}
