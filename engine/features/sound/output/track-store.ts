import { hasSuffix, SOUND_SUFFIXES } from '../../../base/paths';
import type { OutputHost } from '../../../player/output';
import { factsOf, undecodableSound, unreadableSound } from '../facts';
import { Track } from './track';

/** The sounds of the scenes that are loaded, and any other that has been played since a scene last came or went. */
export class TrackStore {
  private readonly context: BaseAudioContext;
  private readonly host: OutputHost;
  /** By path. `track` is set once it has loaded. */
  private readonly entries = new Map<string, { loading: Promise<void>; track?: Track }>();
  private readonly reported = new Set<string>();

  constructor(context: BaseAudioContext, host: OutputHost) {
    this.context = context;
    this.host = host;
  }

  /** Undefined until it has loaded, which this starts if need be. */
  get(path: string): Track | undefined {
    void this.load(path);
    return this.entries.get(path)?.track;
  }

  async load(path: string): Promise<void> {
    if (!this.entries.has(path) && hasSuffix(path, SOUND_SUFFIXES)) {
      const entry = { loading: this.open(path).then((track) => void Object.assign(entry, { track })) };
      this.entries.set(path, entry);
    }
    await this.entries.get(path)?.loading;
  }

  refresh(path: string): void {
    this.reported.delete(path);
    if (this.entries.delete(path)) void this.load(path);
  }

  /** A voice holds on to its own track, so it plays to its end. */
  keepOnly(paths: ReadonlySet<string>): void {
    for (const path of this.entries.keys()) if (!paths.has(path)) this.entries.delete(path);
  }

  reportDamage(path: string): undefined {
    const message = (factsOf(this.host.bundle(), path) ? undecodableSound : unreadableSound)(path);
    if (!this.reported.has(path) && !this.host.signal.aborted)
      this.host.report({ severity: 'error', file: path, message });
    this.reported.add(path);
  }

  private async open(path: string): Promise<Track | undefined> {
    const facts = factsOf(this.host.bundle(), path);
    if (!facts) return this.reportDamage(path);
    const track = new Track(this.context, facts, (start, end) => this.host.read(path, start, end));
    return track.load().then(
      () => track,
      () => this.reportDamage(path),
    );
  }
}
