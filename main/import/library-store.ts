// The libraries that the user has downloaded or supplied. They are kept with the preferences, since an import never writes
// to its source, and the next import of the project needs them again.
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { openLibrary } from '@diorama/engine/import/defold/library-zip';
import { cacheKeyOf, libraryNameOf, shownAddress } from '@diorama/engine/import/library-address';
import { IMPORT_LIMITS } from '@diorama/engine/import/source';
import { writeAtomically } from '../files/atomic-write';
import { fetchedBytes, type Watch } from '../files/download';
import { explain, ifAbsent } from '../refusal';

const TOO_LARGE = `It is over the limit of ${IMPORT_LIMITS.fileBytes >> 20} MB.`;

const locationOf = async (configDir: string, url: string): Promise<string> =>
  join(configDir, 'libraries', `${await cacheKeyOf(url)}.zip`);

export const storedLibrary = async (configDir: string, url: string): Promise<Uint8Array<ArrayBuffer> | undefined> =>
  readFile(await locationOf(configDir, url)).catch(ifAbsent);

async function downloaded(address: string, watch: Watch): Promise<Uint8Array> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('Its address is not one of the web.');
  // Defold reads such a password from the environment. Here a project from anyone could then have any secret sent to it.
  if (/^__.*__$/.test(url.password))
    throw new Error('Its password is a variable of the environment, which is not read.');
  const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  const headers: Record<string, string> = url.username ? { authorization: `Basic ${credentials}` } : {};
  [url.username, url.password] = ['', ''];
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of fetchedBytes(url.href, `Downloading ${shownAddress(address)}`, watch, headers)) {
    length += chunk.length;
    if (length > IMPORT_LIMITS.fileBytes) throw new Error(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * What a library's zip may be called, in lower case: as a browser saves it from GitHub, after the library alone, or as its
 * address ends. The last is passed over when that is a version or a branch, which any library may have.
 */
function zipNamesOf(url: string): string[] {
  const name = libraryNameOf(url);
  const ending = shownAddress(url).replace(/^.*\/|\.zip$/gi, '');
  const stems = [`${name}-${ending}`, `${name}-${ending.replace(/^v(?=\d)/, '')}`, name];
  return [...stems, ...(url.includes('/archive/') ? [] : [ending])].map((stem) => `${stem}.zip`.toLowerCase());
}

async function fromFolder(url: string, folder: string): Promise<Uint8Array> {
  const [names, wanted, key] = [await readdir(folder), zipNamesOf(url), await cacheKeyOf(url)];
  const name =
    names.find((each) => each.startsWith(key)) ??
    wanted.flatMap((each) => names.filter((given) => given.toLowerCase() === each))[0];
  if (name === undefined) throw new Error(`${folder} has no ${wanted[0]} or ${wanted[2]}.`);
  if ((await stat(join(folder, name))).size > IMPORT_LIMITS.fileBytes) throw new Error(TOO_LARGE);
  return readFile(join(folder, name));
}

/**
 * Takes a library from a folder of zips, or with no folder downloads it. Returns why it could not, and an earlier copy is
 * then left as it was.
 */
export async function storeLibrary(
  configDir: string,
  url: string,
  { folder, ...watch }: Watch & { folder?: string },
): Promise<string | undefined> {
  try {
    const zip = await (folder === undefined ? downloaded(url, watch) : fromFolder(url, folder));
    openLibrary(zip);
    const location = await locationOf(configDir, url);
    await mkdir(dirname(location), { recursive: true });
    await writeAtomically(location, zip);
    return undefined;
  } catch (error) {
    return explain(error);
  }
}
