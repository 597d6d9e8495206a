import { snapOrigin } from '@diorama/engine/render/batch-painter';
import { identity, multiply, transformPoint } from '../../base/math/affine';
import { polygonContains } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Outline } from '../../render/drawing';
import type { Renderer } from '../../render/renderer';
import { readObject } from '../../replay/live-values';
import type { Component } from '../../world/component';
import { debugShapesOf } from '../../world/debug-shapes';
import { type Entity, indexOf, NO_ENTITY } from '../../world/entity';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import { stage } from '../notice';
import type { Player } from '../player';
import { findFeature } from '../registration';
import type { Rewind } from '../rewind';
import { paintDebugShapes } from './debug-overlay';
import type { TreeLister } from './live-tree';
import { tweakOf } from './live-tweak';
import { type Pass, screenPointOf, worldPassesOf } from './passes';
import { paintPaths } from './path-overlay';
import { Profiler } from './profiler';
import type { InspectorRequests, LiveAddress } from './protocol';

const SELECTION_COLOR = '#ffb454';

type Argument<Name extends keyof InspectorRequests> = Parameters<InspectorRequests[Name]>[0];

/** Lets the editor look into a running game and change it. Only play mode carries this. */
export class Inspector {
  private readonly player: Player;
  private readonly rewind: Rewind;
  private readonly renderer: Renderer;
  private readonly lister: TreeLister;
  private readonly canvas = document.createElement('canvas');
  private settings: Argument<'configure'> = { speed: 1, showsPhysics: false, selected: null };
  private profiler: Profiler | undefined;
  /** Counts the games, since an edit replays the recording in a new one. */
  private gameCount = 0;

  constructor(player: Player, rewind: Rewind, renderer: Renderer, lister: TreeLister) {
    this.lister = lister;
    this.player = player;
    this.rewind = rewind;
    this.renderer = renderer;
    this.canvas.style.pointerEvents = 'none';
    player.updates.subscribe(() => player.isHeld || this.paint());
    player.games.subscribe(() => {
      this.gameCount++;
      this.profiler = undefined;
    });
  }

  private get game(): Game {
    return this.player.game as Game;
  }

  readonly requests: InspectorRequests = {
    tree: ({ version: known }) => {
      const { worlds } = this.game;
      const version = worlds
        .map(({ id, revisions, state }) => [
          this.gameCount,
          this.rewind.timeline.restores,
          id,
          revisions.structure,
          state.objects.count,
        ])
        .join(' ');
      return version === known ? null : { version, worlds: worlds.map((world) => this.lister.list(world)) };
    },
    object: (address) => {
      const found = this.find(address);
      return found ? readObject(...found) : null;
    },
    set: (value) => {
      const { label, change, subject } = tweakOf(value);
      const { frame } = this.rewind.timeline;
      this.rewind.tweak(label, change, subject);
      return frame;
    },
    pick: ({ x, y }) => {
      const holds = ({ viewport }: Pass): boolean =>
        x >= viewport.x && x <= viewport.x + viewport.w && 1 - y >= viewport.y && 1 - y <= viewport.y + viewport.h;
      const view = worldPassesOf(this.renderer.drawnCommands, this.renderer.area).findLast(holds);
      const point: Vec2 = [x * innerWidth, y * innerHeight];
      const hits = this.renderer
        .drawnItems()
        .filter(
          ({ world, component }) => view && polygonContains(this.project(view, this.boxOf(world, component)), point),
        );
      // The box of an effect is mostly air, so it comes last.
      hits.reverse().sort((a, b) => Number(a.drawer.animated ?? false) - Number(b.drawer.animated ?? false));
      return [
        ...new Map(
          hits.map(({ world, component }) => [
            `${world.id} ${component.entity}`,
            { world: world.id, id: world.idOf(component.entity) },
          ]),
        ).values(),
      ];
    },
    configure: (settings) => {
      this.settings = settings;
      this.player.speed = settings.speed;
      this.rewind.timeline.selected = settings.selected ?? undefined;
      return null;
    },
    profile: () => {
      this.profiler ??= new Profiler(this.game);
      const { drawCalls, uploadedBytes } = this.renderer.stats;
      return { ...this.profiler.take(), drawCalls, uploadedBytes, drawMilliseconds: this.player.drawMilliseconds };
    },
  };

  private find({ world: worldId, id }: LiveAddress): [World, Entity] | undefined {
    const world = this.game.world(worldId);
    const entity = world?.find(id) ?? NO_ENTITY;
    return world && entity !== NO_ENTITY ? [world, entity] : undefined;
  }

  private boxOf(world: World, component: Component): Placed {
    const bounds = component.removed
      ? undefined
      : this.renderer.drawerOf(component.type)?.bounds(component, this.renderer.contextOf(world));
    const { left = 0, bottom = 0, right = 0, top = 0 } = bounds ?? {};
    const points: Vec2[] = bounds
      ? [
          [left, bottom],
          [right, bottom],
          [right, top],
          [left, top],
        ]
      : [];
    return { world, entity: component.entity, matrix: component.matrix, points, color: SELECTION_COLOR };
  }

  /** In CSS pixels, at the moment that was last drawn. */
  private project(view: Pass, { world, entity, matrix, points }: Placed): Vec2[] {
    const object = identity();
    world.transforms.interpolate(indexOf(entity), this.player.alpha, object);
    snapOrigin(object, this.renderer.snap);
    const placed = matrix ? multiply(object, matrix) : object;
    return points
      .map(([x, y]) => screenPointOf(view, [innerWidth, innerHeight], transformPoint(placed, x, y)))
      .filter((point) => point !== undefined);
  }

  private outlines(): Placed[] {
    const { selected, showsPhysics } = this.settings;
    const [world, entity = NO_ENTITY] = (selected && this.find(selected)) ?? [];
    const still = world?.components.of(entity).filter(({ type }) => !this.renderer.drawerOf(type)?.animated) ?? [];
    const drawings = showsPhysics
      ? this.game.features.flatMap(({ schema }) => findFeature(schema.name)?.drawing ?? [])
      : [];
    const hidden = this.game.worlds
      .filter(({ state }) => state.enabled)
      .flatMap((each) =>
        drawings.flatMap((drawing) => drawing.outlines?.(each) ?? []).map((outline) => ({ ...outline, world: each })),
      );
    return [...hidden, ...still.map((component) => this.boxOf(world as World, component))];
  }

  private paint(): void {
    const { canvas } = this;
    const outlines = this.outlines();
    const traced = this.rewind.isReviewing ? this.settings.selected : null;
    const shapes = this.game.worlds.filter(({ state }) => state.enabled).flatMap(debugShapesOf);
    if (outlines.length + shapes.length === 0 && !traced) {
      canvas.remove();
      return;
    }
    if (!canvas.isConnected) stage().append(canvas);
    // Setting the size also clears it.
    Object.assign(canvas, { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineWidth = 2;
    for (const view of worldPassesOf(this.renderer.drawnCommands, this.renderer.area)) {
      const { x, y, w, h } = view.viewport;
      const box = [x * innerWidth, (1 - y - h) * innerHeight, w * innerWidth, h * innerHeight] as const;
      const area = new Path2D();
      area.rect(...box);
      context.save();
      context.clearRect(...box);
      context.clip(area);
      for (const outline of outlines) {
        const path = new Path2D();
        for (const point of this.project(view, outline)) path.lineTo(...point);
        path.closePath();
        context.strokeStyle = outline.color;
        context.stroke(path);
      }
      if (traced)
        paintPaths(context, this.rewind.timeline, traced, ([x, y]) =>
          screenPointOf(view, [innerWidth, innerHeight], [x, y, 0]),
        );
      paintDebugShapes(context, shapes, (point) => screenPointOf(view, [innerWidth, innerHeight], point));
      context.restore();
    }
  }
}

type Placed = Outline & { world: World; matrix?: Component['matrix'] };
