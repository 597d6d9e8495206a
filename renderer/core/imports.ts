import type { Subscribable } from '@diorama/engine/base/emitter';
import { fileNameOf } from '@diorama/engine/base/paths';
import type { ProjectIndex } from '@diorama/engine/document/project-index';
import { call } from '../host/server';
import type { Disk } from './disk/disk';

/** A package manager writes one of these whenever it has changed `node_modules`, which is not watched. */
const MANAGER_FILE = /^(package(-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;

/** Keeps what imports reach read, for as long as the project is open. Resolves once it has been read for the first time. */
export function followImports(
  index: ProjectIndex,
  disk: Disk,
  projectId: string,
  closed: Subscribable<void>,
): Promise<void> {
  const { imports } = index.project;
  imports.source = {
    readAsset: disk.readAsset,
    async readPackages(requests) {
      const body = { paths: requests.map(({ path }) => path), stamps: requests.map(({ stamp = '' }) => stamp) };
      return (await call('POST /api/packages/read', body, { projectId })).answers;
    },
  };
  const refresh = (): void => void imports.refresh();
  imports.changes.subscribe(() => void index.readImports());
  index.changes.subscribe(({ files }) => {
    if ([...files].some((path) => MANAGER_FILE.test(fileNameOf(path)))) refresh();
    if (files.size > 0) void index.readImports();
  });
  window.addEventListener('focus', refresh);
  closed.subscribe(() => window.removeEventListener('focus', refresh));
  return index.readImports();
}
