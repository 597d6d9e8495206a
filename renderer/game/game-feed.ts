import { messageOf } from '@diorama/engine/base/problem';
import { type BundleUpdate, updateBetween } from '@diorama/engine/bundle/update';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { FromPlayer, ToPlayer } from '@diorama/engine/player/protocol';
import type { Bundle } from '@diorama/engine/world/bundle';
import pLimit from 'p-limit';
import type { Editor } from '../core/editor';

/** A browser keeps six connections to a server. This leaves room for the editor's own calls. */
const PARALLEL_READS = 4;

/** Supplies one play with its game: first whole, then only what has changed, and each asset when it is asked for. */
export class GameFeed {
  private readonly editor: Editor;
  private readonly inTurn = pLimit(PARALLEL_READS);
  /** By hash, every asset that the play has been told of. Game code can ask for these and for nothing else. */
  private readonly offered = new Map<string, { path: string; file: ProjectFile | undefined }>();
  private sent: Bundle | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** The caller must send it. */
  updateTo(bundle: Bundle): BundleUpdate {
    const { files } = this.editor.project;
    for (const [path, { hash }] of Object.entries(bundle.manifest))
      this.offered.set(hash, { path, file: files.get(path) });
    const update = updateBetween(this.sent, bundle);
    this.sent = bundle;
    return update;
  }

  async answer({ id, hash, start, end }: Extract<FromPlayer, { type: 'read' }>, port: MessagePort): Promise<void> {
    const reply = (message: ToPlayer, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
    try {
      const asset = this.offered.get(hash);
      if (!asset) throw new Error('It is not part of this game.');
      const bytes = await this.inTurn(() => this.editor.assets.readRange(asset.file, asset.path, start, end));
      reply({ type: 'content', id, bytes }, [bytes.buffer]);
    } catch (error) {
      reply({ type: 'content', id, error: messageOf(error) });
    }
  }

  /** Drops the reads that are still waiting for their turn. */
  close(): void {
    this.inTurn.clearQueue();
  }
}
