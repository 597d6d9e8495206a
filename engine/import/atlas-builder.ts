import { ATLAS_SUFFIX } from '../assets/atlas/format';
import type { JsonObject } from '../base/json';
import type { ImportJob } from './job';
import { Names, writeData } from './scene-builder';

/** Collects the parts of pictures that a map's sprites show. It makes no file if they show none. */
export class AtlasBuilder {
  private readonly job: ImportJob;
  private readonly stem: string;
  private readonly names = new Names();
  private readonly regions = new Map<string, JsonObject & { name: string }>();
  private readonly animations = new Map<string, JsonObject & { name: string }>();
  private file: string | undefined;

  constructor(job: ImportJob, stem: string) {
    this.job = job;
    this.stem = stem;
  }

  get path(): string {
    this.file ??= this.job.write(this.job.freePath(this.stem, ATLAS_SUFFIX), '');
    return this.file;
  }

  /** The name of the frame, which is made on first use. */
  frame(wanted: string, image: string, rect: readonly number[]): string {
    const key = `${image} ${rect}`;
    const region = this.regions.get(key) ?? { name: this.names.take(wanted), image, rect };
    this.regions.set(key, region);
    return region.name;
  }

  animation(wanted: string, frames: string[], durations: number[]): string {
    const key = `${frames} ${durations}`;
    const animation = this.animations.get(key) ?? { name: this.names.take(wanted), frames, durations };
    this.animations.set(key, animation);
    return animation.name;
  }

  finish(): void {
    if (this.file)
      writeData(this.job, this.file, {
        regions: [...this.regions.values()],
        animations: [...this.animations.values()],
      });
  }
}
