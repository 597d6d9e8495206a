// A Capacitor project. The game in it is Diorama's to replace, and the rest is written once and then belongs to the user.

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { own } from '@diorama/engine/base/json';
import { APP_MARKER } from '../../files/recognize-export';
import { builtPath } from '../../installation';
import { peekJson } from '../../projects/folders';
import { ifAbsent } from '../../refusal';
import { PHONE_MARK } from '../earlier-export';
import { contentIfChanged, type Form, folderForm, type Output } from '../forms';
import { fileOf, filesOf, type GameFile, withPage } from '../game-files';
import { builtNotices } from '../licences';
import { nameOf } from '../pack-layout';
import type { PackedGame } from '../packed-game';
import { ANDROID } from './android';
import { IOS } from './ios';
import type { Slot } from './native-project';
import { BRIDGE_SCRIPT, HOST_SCRIPT, sharedFiles, sharedSlots, WEB_FOLDER } from './shared-files';

const NATIVE = { android: ANDROID, ios: IOS };
export type PhoneTarget = keyof typeof NATIVE;

/** What scripts/build-wrappers.mjs takes from Capacitor. A template is files by path, in base64. */
type BuiltCapacitor = Record<'packages' | PhoneTarget, Record<string, string>>;

const MARKER_TEXT = `${PHONE_MARK}\n`;
/** What earlier exports wrote: by path, an empty text for a file and a hash for a picture, and by path and name a slot's value. */
const RECORD_FILE = '.diorama-written.json';

/** Decides what to write, from what the folder has and what was written into it before. */
class Update {
  readonly notes: string[] = [];
  /** By path from the folder. */
  readonly contents = new Map<string, string | Buffer>();
  readonly record: Record<string, unknown>;
  private readonly out: string;

  constructor(out: string, record: Record<string, unknown>) {
    this.out = out;
    this.record = { ...record };
  }

  /** A file that the user has deleted stays deleted. */
  addFile(path: string, content: string | Buffer): void {
    if (own(this.record, path) === undefined && !existsSync(join(this.out, path))) this.contents.set(path, content);
    this.record[path] = '';
  }

  /** A value that the user has changed by hand stays until the game's own setting changes. */
  async fill({ name, file, pattern, value }: Slot): Promise<void> {
    const key = `${file}#${name}`;
    if (own(this.record, key) === value && !this.contents.has(file)) return;
    const text = String(this.contents.get(file) ?? (await this.read(file)) ?? '');
    if (text.search(pattern) < 0) {
      this.notes.push(
        `The game's ${name} has changed, and its place in ${file} was not found. Set it there yourself: ${value.replace(/\s+/g, ' ').trim()}`,
      );
    } else {
      this.contents.set(
        file,
        text.replace(pattern, (_, before) => before + value),
      );
    }
    this.record[key] = value;
  }

  async addPicture(path: string, picture: Buffer): Promise<void> {
    const [last, hash] = [own(this.record, path), nameOf(picture)];
    if (last === hash) return;
    const found = await this.read(path);
    if (found && nameOf(found) === last) this.contents.set(path, picture);
    else if (!found && last === undefined) this.contents.set(path, picture);
    else if (!found?.equals(picture))
      this.notes.push(`${path} is your own, so it was not made anew from the game's icon.`);
    this.record[path] = hash;
  }

  private read(path: string): Promise<Buffer | undefined> {
    return readFile(join(this.out, path)).catch(ifAbsent);
  }
}

async function planUpdate(out: string, { look }: PackedGame, target: PhoneTarget): Promise<Update> {
  const built: BuiltCapacitor = JSON.parse(await readFile(builtPath('player', 'wrappers', 'capacitor.json'), 'utf8'));
  const template = new Map(Object.entries(built[target]).map(([path, text]) => [path, Buffer.from(text, 'base64')]));
  const record = await peekJson(join(out, RECORD_FILE));
  // Deleting a system's whole folder is how a user asks for a new one.
  const isKept = ([key]: [string, unknown]): boolean => !key.startsWith(`${target}/`) || existsSync(join(out, target));
  const update = new Update(out, Object.fromEntries(Object.entries(record).filter(isKept)));
  const native = NATIVE[target];
  for (const [path, content] of sharedFiles(built.packages)) update.addFile(path, content);
  for (const [path, content] of native.files(template)) update.addFile(`${target}/${path}`, content);
  for (const slot of sharedSlots(look)) await update.fill(slot);
  for (const slot of native.slots(look)) await update.fill({ ...slot, file: `${target}/${slot.file}` });
  for (const [path, picture] of native.pictures(look)) await update.addPicture(`${target}/${path}`, picture);
  return update;
}

async function webFilesOf(plain: PackedGame): Promise<GameFile[]> {
  const scripts = [HOST_SCRIPT, BRIDGE_SCRIPT].map((src) => `<script src="${src}"></script>`);
  const game = {
    ...withPage(plain, { head: scripts, coversNotch: true }),
    notices: [...plain.notices, ...(await builtNotices(['phone']))],
  };
  return [fileOf(HOST_SCRIPT, await readFile(builtPath('player', 'phone-host.js'))), ...filesOf(game)];
}

async function mayReplace(out: string): Promise<boolean> {
  const marker = await readFile(join(out, APP_MARKER), 'utf8').catch(ifAbsent);
  if (marker !== undefined) return marker.trim() === PHONE_MARK;
  // A first export that was stopped leaves only folders and hidden files.
  const isVacant = async (dir: string): Promise<boolean> => {
    for (const entry of await readdir(dir, { withFileTypes: true }))
      if (!entry.name.startsWith('.') && !(entry.isDirectory() && (await isVacant(join(dir, entry.name)))))
        return false;
    return true;
  };
  return (await isVacant(out).catch(ifAbsent)) ?? false;
}

/** Both systems can share one folder. */
export function phoneForm(target: PhoneTarget): Form {
  const web = folderForm(webFilesOf);
  const notes: string[] = [];
  return {
    notes,
    isInline: web.isInline,
    mayReplace,
    async *outputs(out, game) {
      const outputOf = async (path: string, content: string | Buffer): Promise<Output> => ({
        location: join(out, path),
        content: await contentIfChanged(join(out, path), fileOf(path, content)),
        isProgram: path === 'android/gradlew',
      });
      const update = await planUpdate(out, game, target);
      notes.push(...update.notes, `To build it, run "npm install" and then "npm run ${target}" in that folder.`);
      yield outputOf(APP_MARKER, MARKER_TEXT);
      for (const [path, content] of update.contents) yield outputOf(path, content);
      yield* web.outputs(join(out, WEB_FOLDER), game);
      yield outputOf(RECORD_FILE, `${JSON.stringify(update.record, undefined, 2)}\n`);
    },
    tidy: async (out, kept) => web.tidy?.(join(out, WEB_FOLDER), kept),
  };
}
