import { messageOf } from '../../base/problem';
import type { ImportJob } from '../job';
import { cacheKeyOf, type LibraryAnswer, libraryNameOf, shownAddress } from '../library-address';
import { safeName } from '../source';
import { type Library, openLibrary } from './library-zip';
import { REPLACED_EXTENSIONS } from './native-modules';
import { PROJECT_FILE } from './project-file';

export interface Libraries {
  /** The shared files of all that were found. Of two with one path, the earlier library's is kept. */
  files: Map<string, Uint8Array>;
  /** By where each goes in the project. */
  licences: Map<string, Uint8Array>;
  /** By each of `files`, what the origins of its library's files start with. It stays the same from version to version. */
  origins: Map<string, string>;
}

/** The zip that Defold's editor has fetched into the project. */
async function cachedZip(job: ImportJob, root: string, url: string): Promise<Uint8Array | undefined> {
  const [folder, key] = [`${root}/.internal/lib/`, await cacheKeyOf(url)];
  const names = (await job.source.namesIn?.(folder).catch(() => [])) ?? [];
  const name = names.find((each) => each.startsWith(key) && each.endsWith('.zip'));
  return name === undefined ? undefined : job.find(folder + name);
}

function opened(answer: LibraryAnswer): Library | string {
  try {
    return typeof answer === 'string' ? answer : openLibrary('earlier' in answer ? answer.earlier : answer);
  } catch (error) {
    return messageOf(error);
  }
}

/** From the project's own cache, and else from the host. Each that cannot be had is reported. */
export async function loadLibraries(job: ImportJob, root: string, dependencies: string[]): Promise<Libraries> {
  const urls = dependencies.filter((url) => !REPLACED_EXTENSIONS.has(libraryNameOf(url).toLowerCase()));
  const found = new Map<string, Library | string>();
  for (const url of urls) {
    job.progress(0, shownAddress(url));
    const library = opened((await cachedZip(job, root, url)) ?? '');
    if (typeof library !== 'string') found.set(url, library);
  }
  const wanted = urls.filter((url) => !found.has(url));
  const answers = wanted.length > 0 ? await job.findLibraries(wanted) : [];
  for (const [i, answer] of answers.entries()) {
    found.set(wanted[i], opened(answer));
    if (typeof answer !== 'string' && 'fault' in answer)
      job.warn(
        root + PROJECT_FILE,
        `${shownAddress(wanted[i])}: ${answer.fault} The copy from an earlier import is used.`,
      );
  }

  const libraries: Libraries = { files: new Map(), licences: new Map(), origins: new Map() };
  for (const url of urls) {
    const library = found.get(url) as Library | string;
    const name = safeName(libraryNameOf(url)).toLowerCase();
    const origin = `library ${name} `;
    if (typeof library === 'string') {
      job.lacking.set(
        origin,
        `It is from ${shownAddress(url)}. Import again, and download that or choose a folder of zips.`,
      );
      job.unsupported(root + PROJECT_FILE, `The library ${shownAddress(url)} did not come in. ${library}`);
      continue;
    }
    for (const [path, bytes] of library.files) {
      if (libraries.files.has(path)) continue;
      libraries.files.set(path, bytes);
      libraries.origins.set(path, origin);
    }
    if (library.licence) libraries.licences.set(`/library-licences/${name}.txt`, library.licence);
  }
  return libraries;
}
