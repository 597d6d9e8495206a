import { Emitter } from '@diorama/engine/base/emitter';
import { jsonEqual } from '@diorama/engine/base/json';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { buildBundle } from '@diorama/engine/bundle/build';
import type { Preview } from '@diorama/engine/features/extension/drawing/protocol';
import { SHAPE_SOURCE, type Shape, type ShapeSource } from '@diorama/engine/features/extension/shapes';
import { LOOK_FIELDS } from '@diorama/engine/features/extension/types';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { ObjectSpec } from '@diorama/engine/world/bundle';
import type { Component } from '@diorama/engine/world/component';
import type { World } from '@diorama/engine/world/world';
import type { Editor } from '../../core/editor';
import { setAssetProblems } from '../../core/store';
import { viewportsOf } from '../../viewport/open-viewports';
import { Sandbox } from './sandbox';

const LONGEST_STEP_SECONDS = 0.1;

/** Fires when any previewer has something new for a panel: names to offer, or a preview that waits to be allowed. */
export const previewChanges = new Emitter();

/** The open projects whose own code may run for the viewport. Opening a project never runs any. */
const allowed = new WeakSet<Editor>();
const previewers = new WeakMap<ScenePreview, Previewer>();

export function allowPreviews(editor: Editor): void {
  if (allowed.has(editor)) return;
  allowed.add(editor);
  for (const viewport of viewportsOf(editor).values()) viewport.invalidate();
}

export const findPreviewer = (preview: ScenePreview | undefined): Previewer | undefined =>
  preview && previewers.get(preview);

export function preparePreview(preview: ScenePreview, editor: Editor): void {
  const { game, world } = preview;
  const types = [...world.state.lists.keys()].filter((name) => game.findComponentType(name)?.extension);
  if (types.length > 0 && !previewers.has(preview)) previewers.set(preview, new Previewer(editor, preview));
  previewers.get(preview)?.prepare(types.flatMap((name) => world.components.all({ name })));
}

/** Gets the pictures of one viewport's extensions from a sandbox, a frame behind. */
export class Previewer implements ShapeSource {
  /** The labels of the types that are not drawn, because that would run the project's own code. */
  waiting: string[] = [];
  private readonly editor: Editor;
  private readonly preview: ScenePreview;
  private readonly previews = new WeakMap<Component, Preview>();
  private readonly resolutions = new WeakMap<Component, number>();
  private sandbox: Sandbox | undefined;
  /** What the sandbox was last given. */
  private sent = { components: [] as Component[], scene: '', resolutions: '', time: 0 };
  private fileChanges = 0;
  private isBusy = false;
  private isDisposed = false;

  constructor(editor: Editor, preview: ScenePreview) {
    this.editor = editor;
    this.preview = preview;
    const unsubscribe = editor.index.changes.subscribe(({ files }) => {
      if (files.size > 0) this.fileChanges++;
    });
    const dispose = (): void => {
      this.isDisposed = true;
      unsubscribe();
      this.close([]);
    };
    preview.game.services.provide(SHAPE_SOURCE, this);
    // A memory is what a game disposes of.
    preview.game.memories.set(SHAPE_SOURCE.name, { save: () => new Uint8Array(), restore: () => {}, dispose });
  }

  shapesOf(_: World, component: Component, resolution?: number): readonly Shape[] {
    if (resolution !== undefined && resolution !== this.resolutions.get(component)) {
      this.resolutions.set(component, resolution);
      this.invalidate();
    }
    return this.previews.get(component)?.shapes ?? [];
  }

  isPlaying(component: Component): boolean {
    return this.previews.get(component)?.isPlaying ?? false;
  }

  namesOf(component: Component | undefined, field: string): string[] | undefined {
    return component && this.previews.get(component)?.names?.[field];
  }

  prepare(all: readonly Component[]): void {
    const components = all.filter(({ type }) => this.permissionOf(type) === 'granted');
    const held = all.filter(({ type }) => this.permissionOf(type) === 'needed');
    const waiting = [...new Set(held.map(({ type }) => this.preview.game.componentType(type).label))];
    if (!jsonEqual(waiting, this.waiting)) {
      this.waiting = waiting;
      previewChanges.emit();
    }
    if (this.isBusy) return;
    for (const component of all)
      if (!components.includes(component) && this.previews.delete(component))
        this.preview.world.components.redraw(component);
    if (components.length > 0) void this.refresh(components);
    else if (this.sent.scene !== '') {
      this.sent.scene = '';
      this.close([]);
    }
  }

  /** A type of the project's own is its code, and so is a runtime that its settings name. */
  private permissionOf(typeName: string): 'granted' | 'needed' | 'off' {
    const { project, index } = this.editor;
    const type = project.registry.componentType(typeName);
    const setting: unknown = type && Reflect.get(index.settings, project.registry.featureOf(type)?.switch ?? '');
    if (type && !setting) return 'off';
    return setting === true || allowed.has(this.editor) ? 'granted' : 'needed';
  }

  /** Without what the editor applies by itself, so that moving or tinting it restarts nothing. */
  private specOf({ entity, id, type, data }: Component, index: number): ObjectSpec {
    const { fields } = this.preview.game.componentType(type);
    const values = Object.entries(data).filter(
      ([name]) => !Object.hasOwn(LOOK_FIELDS, name) && fields[name] && fields[name].kind !== 'object',
    );
    const isFirst =
      this.preview.world.components.of(entity).find((each) => this.preview.game.componentType(each.type).extension)
        ?.id === id;
    return {
      id: this.preview.world.idOf(entity) + (isFirst ? '' : `/${index}`),
      components: [{ id, type, values: Object.fromEntries(values) }],
    };
  }

  private async refresh(components: Component[]): Promise<void> {
    const { editor, preview, sent } = this;
    const objects = components.map((component, i) => this.specOf(component, i));
    const resolutions = components.map((component) => this.resolutions.get(component) ?? 1);
    const next = {
      components,
      scene: JSON.stringify([this.fileChanges, objects]),
      resolutions: String(resolutions),
      time: preview.world.state.time,
    };
    const isNew = next.scene !== sent.scene || components.some((component, i) => component !== sent.components[i]);
    const isStale =
      next.resolutions !== sent.resolutions ||
      (next.time !== sent.time && components.some((each) => this.isPlaying(each)));
    if (!isNew && !(isStale && this.sandbox)) return;
    this.sent = next;
    this.isBusy = true;
    try {
      const { readAsset, describeAssets } = editor.assets;
      const options = { scene: preview.scene.path, preview: { objects }, readAsset, describeAssets };
      const bundle = isNew ? (await buildBundle(editor.index, options)).bundle : undefined;
      if (this.isDisposed) return;
      this.sandbox ??= new Sandbox(editor.session.playerOrigin);
      const dt = isNew ? 0 : Math.min(next.time - sent.time, LONGEST_STEP_SECONDS);
      const { previews, problems } = await this.sandbox.ask({ bundle, dt, resolutions });
      for (const [i, component] of components.entries())
        this.accept(component, previews[i] ?? { shapes: [], isPlaying: false });
      this.show(problems);
      if (isNew) previewChanges.emit();
    } catch (error) {
      for (const component of components) this.accept(component, { shapes: [], isPlaying: false });
      this.close([
        {
          severity: 'error',
          file: preview.scene.path,
          message: `The preview of its extensions has stopped. ${messageOf(error)}`,
        },
      ]);
    } finally {
      this.isBusy = false;
      this.invalidate();
    }
  }

  private accept(component: Component, answer: Preview): void {
    const old = this.previews.get(component);
    if (answer.shapes) for (const { image } of old?.shapes ?? []) if (image instanceof ImageBitmap) image.close();
    const names = answer.names ?? old?.names;
    this.previews.set(component, { isPlaying: answer.isPlaying, shapes: answer.shapes ?? old?.shapes, names });
    if (!component.removed) this.preview.world.components.redraw(component);
  }

  private invalidate(): void {
    if (!this.isDisposed) viewportsOf(this.editor).get(this.preview.scene.path)?.invalidate();
  }

  private close(problems: readonly Problem[]): void {
    this.sandbox?.dispose();
    this.sandbox = undefined;
    this.show(problems);
  }

  private show(problems: readonly Problem[]): void {
    const prefix = `extension:${this.preview.scene.path}:`;
    setAssetProblems(
      this.editor.store,
      prefix,
      problems.map((problem, i) => [prefix + i, problem]),
    );
  }
}
