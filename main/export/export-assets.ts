import { type JsonObject, own } from '@diorama/engine/base/json';
import { describeAsset } from '@diorama/engine/bundle/describe';
import type { ExportRequest } from '@diorama/engine/bundle/encoding';
import type { Registry } from '@diorama/engine/document/model/registry';
import { EXPORT_SETTINGS } from '@diorama/engine/document/schema/export-settings';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { AssetCatalog } from '../files/asset-catalog';
import { Refusal } from '../refusal';

/** Where an export gets the bytes of the assets that its bundle only lists. */
export interface ExportAssets {
  read(path: string, start: number, end: number): Promise<Uint8Array>;
  /** A file that only the export itself uses, such as the icon. */
  readWhole(path: string): Promise<Uint8Array>;
  /** The project's folder, for the packages that it has installed. */
  projectDir: string;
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
    readWhole: async (path) => own(unsaved, path) ?? own(bundle.assets, path) ?? catalog.readAsset(onDisk(path)),
    projectDir: catalog.folder.dir,
    async requireUnchanged() {
      const paths = Object.keys(bundle.manifest).filter((path) => !own(bundle.assets, path) && !own(unsaved, path));
      for (const [i, now] of (await catalog.describeAssets(paths.map(onDisk))).entries())
        if (!('entry' in now) || now.entry.hash !== bundle.manifest[paths[i]].hash) throw changed(paths[i]);
    },
  };
}

/** A bundle of Diorama 0.1 has every asset's bytes, no manifest and no export settings. It gets one in which the first scene uses them all. */
export async function withManifest(sent: Bundle, registry: Registry): Promise<Bundle> {
  const bundle = {
    ...sent,
    settings: { ...sent.settings, ...completeValues(EXPORT_SETTINGS, sent.settings as object as JsonObject) },
  };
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
