import { isJsonArray } from '@diorama/engine/base/json';
import { IMPORT_LIMITS } from '@diorama/engine/import/source';
import { unzipSync } from 'fflate';
import { Hono } from 'hono';
import { realLocation } from '../files/locations';
import { diskSource, hiddenTargetOf } from '../import/disk-source';
import { chooseLocation, reachOf, sourcePathOf } from '../import/network-shares';
import { sourceHasher } from '../import/source-hashes';
import { Refusal } from '../refusal';
import { bodyOf, locationIn } from './requests';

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
    .get('/import/file', async ({ req }) => {
      const bytes = await source.read(sourcePathOf(locationIn(req.query(), 'location')));
      // A missing file is an ordinary answer, since importers try several places.
      return new Response((bytes as Uint8Array<ArrayBuffer>) ?? null, {
        status: bytes ? 200 : 204,
        headers: { 'content-type': 'application/octet-stream' },
      });
    })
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
