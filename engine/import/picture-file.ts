import { hasSuffix } from '../base/paths';
import { firstFrameOf } from './aseprite/importer';
import type { CopiedImage, ImportJob } from './job';
import { FOLLOWED_SUFFIXES } from './update/status';

/** A picture that a map names, which its editor may read straight from a file of Aseprite. */
export const bringPicture = (job: ImportJob, path: string): Promise<CopiedImage> =>
  hasSuffix(path, FOLLOWED_SUFFIXES) ? firstFrameOf(job, path) : job.copyImage(path);
