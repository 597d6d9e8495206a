import { isJsonArray } from '@diorama/engine/base/json';
import { IMPORT_LIMITS } from '@diorama/engine/import/source';
import { unzipSync } from 'fflate';
import { Hono } from 'hono';
import { realLocation } from '../files/locations';
import { diskSource, hiddenTargetOf } from '../import/disk-source';
import { storedLibrary, storeLibrary } from '../import/library-store';
import { chooseLocation, reachOf, sourcePathOf } from '../import/network-shares';
import { sourceHasher } from '../import/source-hashes';
import { Refusal } from '../refusal';
import { bodyOf, locationIn, textIn } from './requests';
import { bytesResponse } from './responses';

function readArchive(body: ArrayBuffer): Map<string, Uint8Array> {
  try {
    // Nothing in it is compressed, so it cannot unpack to more than was sent.
    const files = unzipSync(new Uint8Array(body), { filter: ({ compression }) => compression === 0 });
    const entries = Object.entries(files).map(([name, bytes]) => [`/${name}`, bytes] as const);
    if (entries.length > 0 && entries.length <= IMPORT_LIMITS.files) return new Map(entries);
  } catch {
    // Refused below, like any other body that is not a project.
  }
  throw new Refusal('The body of the request is not an imported project.');
}

/** A missing file is an ordinary answer, since importers try several places. */
const bytesIfAny = (bytes: Uint8Array | undefined): Response =>
  bytes ? bytesResponse(bytes as Uint8Array<ArrayBuffer>) : new Response(null, { status: 204 });

/** The editor converts foreign files itself. These let it read them, and write a whole project that it has made. */
export function importRoutes(configDir: string, projectDir: () => string | undefined): Hono {
  const canReach = reachOf(configDir, projectDir);
  const [source, hashFiles] = [diskSource(canReach), sourceHasher(canReach)];
  return new Hono()
    .post('/import/choose', async (context) =>
      Response.json({ path: await chooseLocation(configDir, locationIn(await bodyOf(context), 'location')) }),
    )
    .get('/import/list', async ({ req }) => {
      const chosen = locationIn(req.query(), 'location');
      if (!canReach(chosen))
        throw new Refusal(
          `${chosen} is on a network share that you have not imported from. Use Locate to choose it.`,
          403,
        );
      // What the user has chosen may itself be a link into a hidden folder, and is then read from there.
      const path = sourcePathOf((await hiddenTargetOf(chosen)) ?? chosen);
      const realPath = sourcePathOf((await realLocation(chosen).catch(() => undefined)) ?? chosen);
      return Response.json({ path, realPath, files: (await source.list(path)) ?? null });
    })
    .post('/import/hashes', async (context) => {
      const { locations } = await bodyOf(context);
      if (
        !isJsonArray(locations) ||
        locations.length > IMPORT_LIMITS.files + 1 ||
        locations.some((each) => typeof each !== 'string')
      )
        throw new Refusal(`The request needs "locations", as a list of at most ${IMPORT_LIMITS.files} paths.`);
      return Response.json({ hashes: await hashFiles(locations as string[]) });
    })
    .get('/import/file', async ({ req }) =>
      bytesIfAny(await source.read(sourcePathOf(locationIn(req.query(), 'location')))),
    )
    .get('/import/names', async ({ req }) =>
      Response.json({ names: await source.namesIn?.(sourcePathOf(locationIn(req.query(), 'dir'))).catch(() => []) }),
    )
    .post('/import/library', async (context) => {
      const body = await bodyOf(context);
      const folder = body.folder === undefined ? undefined : locationIn(body, 'folder');
      const fault = await storeLibrary(configDir, textIn(body, 'url'), { folder, signal: context.req.raw.signal });
      return Response.json({ fault: fault ?? null });
    })
    .post('/import/library/read', async (context) =>
      bytesIfAny(await storedLibrary(configDir, textIn(await bodyOf(context), 'url'))),
    )
    .put('/import/project', async ({ req }) =>
      Response.json({
        problems: await (await import('../import/write-import')).writeImport(
          locationIn(req.query(), 'dir'),
          readArchive(await req.arrayBuffer()),
          {
            configDir,
          },
        ),
      }),
    );
}
