import type { JsonObject } from '../base/json';
import type { Problem } from '../base/problem';
import type { Described } from '../bundle/describe';
import type { PackageAnswer } from '../document/model/imported-files';
import type { Capacity } from '../world/world';
import type { TargetOptions } from './targets';
import type { UNCHOSEN_REASONS, Version } from './versions';

/** The editor's URL ends in `#token=...`; every call under `/api/` sends the token back in this header. */
export const TOKEN_HEADER = 'x-diorama-token';
/** Every call on the open project names it (`Session.project.id`), so a stale window cannot write into another. */
export const PROJECT_HEADER = 'x-diorama-project';
/** On a read, the file's stamp. On a write or delete, the stamp that the caller last saw, or `NO_FILE_STAMP`. */
export const STAMP_HEADER = 'x-diorama-stamp';
export const NO_FILE_STAMP = 'none';
/** The status of a call on files once the open project's folder has been moved, renamed or deleted. */
export const FOLDER_GONE_STATUS = 410;

/** The body of every answer that is not a success. A write whose stamp is out of date gets status 409. */
export interface Failure {
  message: string;
}

/** In the answer to a call that succeeded, although the local history could not keep all that it should. */
export interface Warned {
  warnings?: string[];
}

export interface ProjectInfo {
  /** A folder on this machine. */
  dir: string;
  name: string;
}

export interface Example {
  /** Its folder in `examples/`. */
  template: string;
  name: string;
  description: string;
  /** A data URL. */
  thumbnail?: string;
  /** It is a small start for a game of the user's own, and not a game to learn from. */
  isStarter?: boolean;
}

export interface Session {
  version: string;
  project: (ProjectInfo & { id: string }) | null;
  recent: ProjectInfo[];
  examples: Example[];
  /** Where pickers start, and where new projects go by default. */
  projectsDir: string;
  /** Between the parts of a path on this machine. */
  separator: string;
  /** The other site, which serves `/play.html` and `/preview.html`. */
  playerOrigin: string;
}

export interface Listing {
  dir: string;
  parent: string | null;
  isProject: boolean;
  folders: { name: string; dir: string; isProject: boolean }[];
  /** Their names. */
  files: string[];
}

export interface FileEntry {
  /** A project path. */
  path: string;
  /** Changes whenever the content does. */
  stamp: string;
  bytes: number;
}

/** One line of JSON on `GET /api/events`. Every change is sent, the caller's own writes too. */
export interface FileEvent {
  path: string;
  /** `NO_FILE_STAMP` once it is gone. */
  stamp: string;
}

/** A window's unsaved work. A file with neither `text` nor `base64` is to be deleted. */
export interface Backup {
  /** Names the window that made it: letters, digits and dashes. */
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  /** `stamp` is that of the file on disk which the changes were made to. */
  files: { path: string; stamp: string; text?: string; base64?: string }[];
  /** Assets that were only moved, so that their bytes are on disk. `stamp` is that of `from`, which `files` does not list as deleted. */
  moves?: { from: string; to: string; stamp: string }[];
}

export interface SizePart {
  /** A project path, or a name such as "Engine" or "Physics". */
  name: string;
  kind: 'engine' | 'scene' | 'asset';
  bytes: number;
  gzipBytes: number;
}

export interface ExportResult {
  /** What was written, as an absolute path. */
  out: string;
  bytes: number;
  /** Fewer than `bytes` when a folder already had some of the files. */
  writtenBytes: number;
  parts: SizePart[];
  capacity: Record<string, Capacity>;
  /** What the user should know or do next. */
  notes: string[];
  problems: Problem[];
}

/** One line of the answer to `PUT /api/export/watched`. The last is the result or the failure. */
export type ExportLine = { fraction: number; task?: string } | ExportResult | Failure;

/**
 * The routes whose answer is JSON. A GET's argument is its query, and any other's is its JSON body. Beside them:
 * `GET /api/file?path=`, `GET /api/history/version?id=` and `GET /api/import/file?location=` answer with bytes,
 * `GET /api/events` with a stream of `FileEvent`, `POST /api/files/read` and `PUT /api/files` as `file-batch.ts` says,
 * `POST /api/files/texts` with a batch of the bytes of those `paths` that can be edited as text,
 * `POST /api/import/library/read` with the zip that is kept for `url`, or with nothing,
 * `GET /api/asset?path=&start=&end=` with those bytes of a file,
 * `PUT /api/export/watched`, which is `PUT /api/export`, with a stream of `ExportLine`, and stops if that is closed,
 * `GET /api/export/file?name=` with one file of the last export as a folder would have it, for `/preview.html`, and
 * `GET /api/export/script` with the whole of the last export as one script.
 */
export interface Routes {
  'GET /api/session': () => Session;
  'GET /api/browse': (query: { dir: string }) => Listing;
  'POST /api/open': (body: { dir: string }) => Session;
  /** `dir` must be absent or empty. Without `template` the project has one scene with a camera. */
  'POST /api/new': (body: { dir: string; template?: string }) => Session;
  /** Opens the user's own copy of an example, making it first if there is none. */
  'POST /api/example': (body: { template: string }) => Session;
  'POST /api/close': () => Session;
  /** For a place that the user has picked or typed, whose network share may then be read. Returns where it really is. */
  'POST /api/import/choose': (body: { location: string }) => { path: string };
  /** `path` is the location as a source names it, `realPath` the same with every link followed, and `files` is null unless it is a folder. */
  'GET /api/import/list': (query: { location: string }) => { path: string; realPath: string; files: string[] | null };
  /** What is right in a folder, hidden names too. */
  'GET /api/import/names': (query: { dir: string }) => { names: string[] };
  /** Keeps a Defold library for imports: from `folder`, or else by a download, which the user must have agreed to. */
  'POST /api/import/library': (body: { url: string; folder?: string }) => { fault: string | null };
  /** Of the files that an import has read, to tell whether they have changed. One that cannot be read has null. */
  'POST /api/import/hashes': (body: { locations: string[] }) => { hashes: (string | null)[] };
  /** The argument is the query, and the body is a zip of a whole project's files, with none compressed. */
  'PUT /api/import/project': (query: { dir: string }) => { problems: Problem[] };
  /** Files under `node_modules`. `stamps` has, for each, the stamp of the version that the caller has. */
  'POST /api/packages/read': (body: { paths: string[]; stamps: string[] }) => { answers: PackageAnswer[] };
  'GET /api/preferences': () => JsonObject;
  /** Replaces the top-level keys that it is given. */
  'POST /api/preferences': (body: JsonObject) => JsonObject;
  /** Of the open project, oldest first. */
  'GET /api/backups': () => { backups: Backup[] };
  /** Replaces the backup with this id, or deletes it when it has no files or moves. */
  'POST /api/backup': (body: Backup) => JsonObject;
  /** Deletes the backup with this id, and puts these files into the local history. */
  'POST /api/backup/discard': (body: Backup) => Warned;
  /** The open project's local history, newest first. */
  'GET /api/history': () => { versions: Version[] };
  /** A file as the last commit of the project's git repository has it. */
  'GET /api/history/committed': (query: { path: string }) => { text: string };
  /** Keeps a version in it. The argument is the query, and the body is the version's bytes. */
  'PUT /api/history/version': (query: { path: string; reason: (typeof UNCHOSEN_REASONS)[number] }) => Warned;
  /** What the open project's folder seems to have been renamed to. */
  'GET /api/relocate': () => { dir: string | null };
  /** Points the open project, whose folder has gone, at another. It keeps its id, history and backups. */
  'POST /api/relocate': (body: { dir: string }) => Warned & { dir: string };
  /** Has the project's git repository merge its files through Diorama. */
  'POST /api/git-merge': () => Warned;
  /** Answers an `AskEvent`. */
  'POST /api/assistant/answer': (body: { askId: string; answer?: object; error?: string }) => JsonObject;
  'GET /api/files': () => { files: FileEntry[] };
  /** Width and height, from each picture's header. One that cannot be read has null. */
  'POST /api/files/picture-sizes': (body: { paths: string[] }) => { sizes: ([number, number] | null)[] };
  /** Brings `.diorama/` up to date. `text` has the declarations of the project's own names. */
  'POST /api/types/declarations': (body: { text: string }) => Warned;
  /** By path, the files that TypeScript reads for the imports of these sources, `node_modules` included. */
  'POST /api/types/imports': (body: { sources: Record<string, string> }) => { files: Record<string, string> };
  /** The argument is the query, and the body is the file's bytes. */
  'PUT /api/file': (query: { path: string }) => Warned & { stamp: string };
  'DELETE /api/file': (query: { path: string }) => Warned & { stamp: string };
  /** In the order of `paths`. */
  'POST /api/assets/describe': (body: { paths: string[] }) => { described: Described[] };
  /** The argument is the query, and the body is `encodeExportRequest` of the game. Without `form`, the ending of `out` picks it. */
  'PUT /api/export': (query: { out: string; form?: 'folder' } & TargetOptions) => ExportResult;
}
