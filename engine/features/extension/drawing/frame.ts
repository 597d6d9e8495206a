// The sandboxed page that draws extensions for an editor's viewport. Only their own hooks run here: no world steps.
import { type Problem, toProblem } from '../../../base/problem';
import { awaitHandshake } from '../../../player/handshake';
import { loadScript } from '../../../player/load-script';
import { findFeature, registeredFeatures } from '../../../player/registration';
import type { Bundle } from '../../../world/bundle';
import { loadFeatures } from '../../../world/feature';
import { Game } from '../../../world/game';
import { instantiate } from '../../../world/instantiate';
import { extensionsOf } from '../script-module';
import type { ExtensionComponent } from '../self';
import type { Shape } from '../shapes';
import type { Preview, PreviewReply, PreviewRequest } from './protocol';

const MAX_PROBLEMS = 100;

class Stage {
  readonly problems: Problem[] = [];
  private game: Game | undefined;
  private components: ExtensionComponent[] = [];
  private sent: (readonly Shape[])[] = [];

  async open(bundle: Bundle): Promise<void> {
    await Promise.all(
      bundle.features.filter((name) => !findFeature(name)).map((name) => loadScript(`features/${name}.js`)),
    );
    const features = registeredFeatures(bundle.features);
    await loadFeatures(features);
    this.game = new Game(bundle, features);
    this.game.problems.subscribe((problem) => this.problems.length < MAX_PROBLEMS && this.problems.push(problem));
    await this.game.prepare();
    const world = this.game.createWorld({ path: bundle.scene });
    const entities = instantiate(world, bundle.scenes[bundle.scene].objects, { dormant: true });
    this.components = Array.from(entities.values(), (entity) => world.components.of(entity)[0] as ExtensionComponent);
  }

  draw({ bundle, dt, resolutions }: PreviewRequest): Preview[] {
    const { game } = this;
    if (!game) return [];
    const [extensions, [world]] = [extensionsOf(game), game.worlds];
    const previews = this.components.map((component, i): Preview => {
      const isPlaying = extensions.update(world, component, dt);
      const shapes = extensions.shapesOf(world, component, resolutions[i]);
      const isNew = shapes !== this.sent[i];
      this.sent[i] = shapes;
      const portable = (shape: Shape): Shape =>
        shape.image instanceof OffscreenCanvas ? { ...shape, image: shape.image.transferToImageBitmap() } : shape;
      return {
        isPlaying,
        shapes: isNew ? shapes.map(portable) : undefined,
        names: bundle && (extensions.namesOf(world, component) as Preview['names']),
      };
    });
    world.state.messages.length = 0;
    return previews;
  }

  dispose(): void {
    this.game?.dispose();
  }
}

void awaitHandshake('extensions').then(({ ports: [port] }) => {
  let stage = new Stage();
  let scene = '';
  port.onmessage = async ({ data: request }: MessageEvent<PreviewRequest>): Promise<void> => {
    try {
      if (request.bundle) {
        stage.dispose();
        [stage, scene] = [new Stage(), request.bundle.scene];
        await stage.open(request.bundle);
      }
      const previews = stage.draw(request);
      const pictures = previews.flatMap(({ shapes = [] }) =>
        shapes.flatMap(({ image }) => (image instanceof ImageBitmap ? image : [])),
      );
      port.postMessage({ previews, problems: stage.problems } satisfies PreviewReply, pictures);
    } catch (error) {
      port.postMessage({ previews: [], problems: [...stage.problems, toProblem(error, scene)] } satisfies PreviewReply);
    }
  };
});
