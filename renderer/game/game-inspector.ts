import { Emitter } from '@diorama/engine/base/emitter';
import type { Json } from '@diorama/engine/base/json';
import { jsonEqual } from '@diorama/engine/base/json';
import {
  INSPECTOR,
  type InspectorRequests,
  type LiveObject,
  type LiveTree,
  type LiveValue,
} from '@diorama/engine/player/inspection/protocol';
import { createStore, type StoreApi } from 'zustand';
import type { EditorState } from '../core/store';
import { ANSWERS } from './answers';
import { foldsAbove, type LiveSelection } from './live-rows';
import type { PlayController } from './play-controller';

const POLL_MILLISECONDS = 200;

export interface LiveState {
  tree: LiveTree | undefined;
  selected: LiveSelection | undefined;
  /** Which rows of the outline have been unfolded, or folded. */
  folds: ReadonlyMap<string, boolean>;
  /** Null once the selected object is gone. */
  object: LiveObject | null | undefined;
  /** Why the game refused the last value. */
  refusal: { component?: string; field: string; message: string } | undefined;
  speed: number;
  showsPhysics: boolean;
  isPicking: boolean;
}

/** The editor's picture of the running game, kept fresh by asking. Nothing here touches a document. */
export class GameInspector {
  readonly store = createStore<LiveState>(() => ({
    tree: undefined,
    selected: undefined,
    folds: new Map(),
    object: undefined,
    refusal: undefined,
    speed: 1,
    showsPhysics: false,
    isPicking: false,
  }));
  /** Fires each time that the selected object has been read again. */
  readonly refreshes = new Emitter();
  private readonly play: PlayController;
  private readonly editorStore: StoreApi<EditorState>;

  constructor(play: PlayController, editorStore: StoreApi<EditorState>) {
    this.play = play;
    this.editorStore = editorStore;
    play.store.subscribe(({ mode, run }, previous) => {
      if (mode === previous.mode) return;
      if (mode === 'stopped') {
        editorStore.setState({ showsGame: false });
        this.store.setState({ isPicking: false, tree: undefined, object: undefined, refusal: undefined });
      } else if (previous.mode === 'starting') void this.follow(run);
    });
    this.store.subscribe(({ speed, showsPhysics, selected }, previous) => {
      if (speed !== previous.speed || showsPhysics !== previous.showsPhysics || selected !== previous.selected)
        void this.configure();
    });
  }

  /** Undefined when there is no answer, or it is malformed. */
  async ask<Name extends keyof InspectorRequests>(
    name: Name,
    argument: Parameters<InspectorRequests[Name]>[0],
  ): Promise<ReturnType<InspectorRequests[Name]> | undefined> {
    if (this.play.mode === 'stopped' || this.play.mode === 'starting') return undefined;
    return ANSWERS[name].safeParse(await this.play.request(INSPECTOR, name, argument as Json)).data;
  }

  select(selected: LiveSelection | undefined): void {
    const { selected: before, object } = this.store.getState();
    const isSameObject = before?.world === selected?.world && before?.id === selected?.id;
    this.editorStore.setState({ showsGame: true });
    if (selected) this.fold(foldsAbove(this.store.getState().tree, selected), true);
    this.store.setState({ selected, refusal: undefined, object: isSameObject ? object : undefined });
    void this.refreshObject();
  }

  fold(keys: readonly string[], isOpen: boolean): void {
    this.store.setState(({ folds }) => ({ folds: new Map([...folds, ...keys.map((key) => [key, isOpen] as const)]) }));
  }

  /** Picking again at the same place reaches the next object beneath. */
  async pickAt(x: number, y: number): Promise<void> {
    const hits = (await this.ask('pick', { x, y })) ?? [];
    const { selected } = this.store.getState();
    const next = hits.findIndex(({ world, id }) => world === selected?.world && id === selected.id) + 1;
    this.select(hits[next % hits.length]);
  }

  /** Resolves to the step at which the game took the value, or undefined if it did not. */
  async set(edit: LiveValue): Promise<number | undefined> {
    const { component, field } = edit;
    const { value, error } = await this.play.requestOrRefusal(INSPECTOR, 'set', edit);
    this.store.setState({ refusal: error === undefined ? undefined : { component, field, message: error } });
    return ANSWERS.set.safeParse(value).data;
  }

  /** Brings the outline and the properties up to date now. */
  async refresh(): Promise<void> {
    if (!this.editorStore.getState().showsGame) return;
    const tree = await this.ask('tree', { version: this.store.getState().tree?.version ?? '' });
    if (tree) this.store.setState({ tree });
    await this.refreshObject();
  }

  private async configure(): Promise<void> {
    const { speed, showsPhysics, selected } = this.store.getState();
    await this.ask('configure', { speed, showsPhysics, selected: selected ?? null });
  }

  async refreshObject(): Promise<void> {
    const { selected } = this.store.getState();
    const object = selected && (await this.ask('object', selected));
    const now = this.store.getState();
    const isWorldGone = selected && object === null && now.tree?.worlds.every(({ id }) => id !== selected.world);
    // After a change of scene, the object of the same id there is the one to watch.
    const heir = isWorldGone && now.tree?.worlds.at(-1);
    if (heir && now.selected === selected && (await this.ask('object', { ...selected, world: heir.id })))
      this.select({ ...selected, world: heir.id });
    else if (now.selected === selected && !jsonEqual(object, now.object)) this.store.setState({ object });
    this.refreshes.emit();
  }

  /** Each round waits for the last, so a stuck game is asked only once. */
  private async follow(run: number): Promise<void> {
    const isCurrent = (): boolean => this.play.store.getState().run === run && this.play.mode !== 'stopped';
    this.editorStore.setState({ showsGame: true });
    await this.configure();
    while (isCurrent()) {
      await this.refresh();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }
}
