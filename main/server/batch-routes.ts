import { isJsonArray } from '@diorama/engine/base/json';
import { decodeBatch, encodeBatch, type SavedFile, type SaveLine } from '@diorama/engine/host/file-batch';
import { Hono } from 'hono';
import { readPackageFiles } from '../files/package-files';
import { mapInBatches } from '../files/project-folder';
import { NotSaved } from '../files/replace-files';
import { explain, Refusal } from '../refusal';
import { bodyOf, pathsIn, projectOf } from './requests';
import { bytesResponse, linesResponse } from './responses';
import type { OpenProject, Workspace } from './workspace';

/** A save says how far it is in steps of this share. */
const PROGRESS_STEP = 0.02;

function savedFilesIn(body: ArrayBuffer): SavedFile[] {
  try {
    const files = decodeBatch<SavedFile>(body);
    const isSound = ({ path, stamp, from = '' }: SavedFile): boolean =>
      [path, stamp, from].every((text) => typeof text === 'string');
    if (files.every(isSound)) return files;
  } catch {
    // Refused below, like any other body that is not a batch.
  }
  throw new Refusal('The body of the request is not a batch of files.');
}

/** The save goes on to its end even if nobody is listening any more. */
function saving({ folder, watcher }: OpenProject, files: SavedFile[]): Response {
  return linesResponse<SaveLine>(async (say) => {
    let said = 0;
    const onProgress = (fraction: number): void => {
      if (fraction - said < PROGRESS_STEP || files.length === 1) return;
      said = fraction;
      say({ fraction });
    };
    try {
      const changes = files.map(({ bytes, ...file }) => ({ ...file, content: bytes }));
      const { stamps, problems } = await folder.save(changes, 'editor', onProgress);
      watcher.announce(files.map(({ path }, i) => ({ path, stamp: stamps[i] })));
      return { stamps, warnings: problems.map(({ message }) => message) };
    } catch (error) {
      const [message, status] = [explain(error), error instanceof Refusal ? error.status : 500];
      return {
        failures: error instanceof NotSaved ? error.failures : files.map(({ path }) => ({ path, message, status })),
      };
    }
  });
}

/** Reading, measuring and saving many of the open project's files in one request. */
export function batchRoutes(workspace: Workspace): Hono {
  return new Hono()
    .post('/files/read', async (context) => {
      const files = await projectOf(workspace, context).folder.readAll(pathsIn(await bodyOf(context)));
      return bytesResponse(await encodeBatch(files).arrayBuffer());
    })
    .post('/files/picture-sizes', async (context) => {
      const { folder } = projectOf(workspace, context);
      const paths = pathsIn(await bodyOf(context));
      return Response.json({ sizes: await mapInBatches(paths, (path) => folder.pictureSize(path)) });
    })
    .post('/packages/read', async (context) => {
      const { folder } = projectOf(workspace, context);
      const body = await bodyOf(context);
      const stamps = isJsonArray(body.stamps) ? body.stamps : [];
      const requests = pathsIn(body).map((path, i) => ({ path, stamp: String(stamps[i]) }));
      return Response.json({ answers: await readPackageFiles(folder.dir, requests) });
    })
    .put('/files', async (context) => {
      const project = projectOf(workspace, context);
      const files = savedFilesIn(await context.req.arrayBuffer());
      await project.folder.requirePresent();
      return saving(project, files);
    });
}
