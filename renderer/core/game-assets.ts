import { mapLimited } from '@diorama/engine/base/concurrency';
import { own } from '@diorama/engine/base/json';
import { messageOf } from '@diorama/engine/base/problem';
import { type AssetSource, describeByReading, PARALLEL_READS } from '@diorama/engine/bundle/asset-memo';
import type { Described } from '@diorama/engine/bundle/describe';
import type { ExportRequest } from '@diorama/engine/bundle/encoding';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import { exportFilesOf } from '@diorama/engine/document/schema/export-settings';
import type { Bundle } from '@diorama/engine/world/bundle';
import { call, readAssetRange } from '../host/server';
import type { Disk } from './disk/disk';

/** Few enough that the progress bar moves, and that another request need not wait long behind one. */
const PATHS_A_REQUEST = 500;

/** A game's way to the project's assets. The server describes those on disk, so their bytes never reach the page. */
export class GameAssets implements AssetSource {
  readonly readAsset: AssetSource['readAsset'];
  private readonly disk: Disk;
  private readonly projectId: string;

  constructor(disk: Disk, projectId: string) {
    this.disk = disk;
    this.projectId = projectId;
    this.readAsset = disk.readAsset;
  }

  readonly describeAssets = async (
    paths: readonly string[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Described[]> => {
    const described: Described[] = [];
    while (described.length < paths.length) {
      const batch = paths.slice(described.length, described.length + PATHS_A_REQUEST);
      const asking = this.disk.whileFilesStay(() => this.describeBatch(batch));
      described.push(...(await asking.catch((error) => batch.map(() => ({ failure: messageOf(error) })))));
      onProgress?.(described.length, paths.length);
    }
    return described;
  };

  /** A part of the asset that was `file` at `path`. It follows a move, and gives the newer bytes after a change. */
  readRange(file: ProjectFile | undefined, path: string, start: number, end: number): Promise<Uint8Array> {
    const { disk } = this;
    const { project } = disk;
    return disk.whileFilesStay(async () => {
      const diskPath = project.diskPathOf(file);
      if (diskPath !== undefined) return readAssetRange(this.projectId, diskPath, start, end);
      const held = file?.kind === 'asset' ? file.bytes : undefined;
      return (held ?? (await this.readAsset(path))).slice(start, end);
    });
  }

  exportRequestFor(bundle: Bundle): ExportRequest {
    const [unsaved, movedFrom]: [Record<string, Uint8Array>, Record<string, string>] = [{}, {}];
    for (const path of Object.keys(bundle.manifest)) {
      const place = own(bundle.assets, path) ? undefined : this.disk.placeOf(path);
      if (place && 'bytes' in place) unsaved[path] = place.bytes;
      else if (place && place.diskPath !== path) movedFrom[path] = place.diskPath;
    }
    for (const path of exportFilesOf(bundle.settings)) {
      const [place, text] = [this.disk.placeOf(path), this.disk.project.textOf(path)];
      // The bundle has the bytes of what scripts read.
      if (own(bundle.assets, path)) continue;
      if (text !== undefined) unsaved[path] = new TextEncoder().encode(text);
      else if (place && 'diskPath' in place) movedFrom[path] = place.diskPath;
      else if (place) unsaved[path] = place.bytes;
    }
    return { bundle, unsaved, movedFrom };
  }

  private async describeBatch(paths: readonly string[]): Promise<Described[]> {
    const { project } = this.disk;
    const diskPaths = paths.map((path) => project.diskPathOf(project.files.get(path)));
    const asked = diskPaths.filter((path) => path !== undefined);
    const { described } = await call('POST /api/assets/describe', { paths: asked }, { projectId: this.projectId });
    const ofDisk = new Map(asked.map((path, i) => [path as string | undefined, described[i]]));
    return mapLimited(
      [...paths.entries()],
      PARALLEL_READS,
      async ([i, path]) => ofDisk.get(diskPaths[i]) ?? describeByReading(project, this, path),
    );
  }
}
