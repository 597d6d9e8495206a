import { own } from '@diorama/engine/base/json';
import { describeAsset } from '@diorama/engine/bundle/describe';
import type { ExportRequest } from '@diorama/engine/bundle/encoding';
import type { Registry } from '@diorama/engine/document/model/registry';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { AssetCatalog } from '../files/asset-catalog';
import { Refusal } from '../refusal';

/** Where an export gets the bytes of the assets that its bundle only lists. */
export interface ExportAssets {
  read(path: string, start: number, end: number): Promise<Uint8Array>;
  /** Rejects if one of them is no longer what the manifest says, so that no pack has a name that belies it. */
  requireUnchanged(): Promise<void>;
}

const changed = (path: string): Refusal =>
  new Refusal(`${path} changed while the game was being exported. Export it again.`, 409);

export function exportAssetsOf(
  { bundle, unsaved = {}, movedFrom = {} }: ExportRequest,
  catalog: AssetCatalog,
): ExportAssets {
  const onDisk = (path: string): string => own(movedFrom, path) ?? path;
  return {
    async read(path, start, end) {
      const reading = own(unsaved, path)?.subarray(start, end) ?? catalog.readRange(onDisk(path), start, end);
      const bytes = await Promise.resolve(reading).catch((error) => {
        throw error instanceof Refusal && error.status === 404 ? changed(path) : error;
      });
      if (bytes.length !== end - start) throw changed(path);
      return bytes;
    },
    async requireUnchanged() {
      const paths = Object.keys(bundle.manifest).filter((path) => !own(bundle.assets, path) && !own(unsaved, path));
      for (const [i, now] of (await catalog.describeAssets(paths.map(onDisk))).entries())
        if (!('entry' in now) || now.entry.hash !== bundle.manifest[paths[i]].hash) throw changed(paths[i]);
    },
  };
}

/** A bundle of Diorama 0.1 has every asset's bytes and no manifest. It gets one in which the first scene uses them all. */
export async function withManifest(bundle: Bundle, registry: Registry): Promise<Bundle> {
  const unlisted = Object.keys(bundle.assets).filter((path) => !own(bundle.manifest, path));
  if (unlisted.length === 0) return bundle;
  const [manifest, data] = [{ ...bundle.manifest }, { ...bundle.data }];
  for (const path of unlisted) {
    const { entry, facts } = await describeAsset(registry, path, bundle.assets[path]);
    manifest[path] = entry;
    if (facts) data[path] = facts;
  }
  const uses = { ...bundle.uses, [bundle.scene]: [...(own(bundle.uses, bundle.scene) ?? []), ...unlisted] };
  return { ...bundle, manifest, data, uses };
}
