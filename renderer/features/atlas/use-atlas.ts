import { type Atlas, readAtlas } from '@diorama/engine/assets/atlas/atlas';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { type Pictures, useImages } from '../../assets/pictures';
import type { Editor } from '../../editor/editor';

export type { Pictures };

export function atlasAt({ project }: Editor, path: string): Atlas | undefined {
  const values = soundValues(project, path);
  return values && readAtlas(values);
}

export function usePictures(atlas: Atlas | undefined): Pictures | undefined {
  return useImages(atlas?.frames.map(({ image }) => image) ?? []);
}
