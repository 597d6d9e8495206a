import {
  CameraView, defineComponent, defineResource, defineSystem, factory, Field, GetWorld, Input, label,
  Query, Res, shakeCamera, sound, sprite, Time, Transform, type Vec3,
} from 'diorama';

/** Flies with W, A, S and D, and fires at the pointer. */
export const Pilot = defineComponent('Pilot', {
  speed: Field.number(520, { min: 0, unit: 'px/s' }),
  /** The wait between two shots. */
  reload: Field.number(0.14, { min: 0, step: 0.01, unit: 's' }),
  lives: Field.number(3, { min: 1, integer: true }),
});

/** Flies the way it faces. */
export const Bolt = defineComponent('Bolt', { speed: Field.number(1400, { min: 0, unit: 'px/s' }) });

/** Chases the pilot. */
export const Drone = defineComponent('Drone', {
  speed: Field.number(170, { min: 0, unit: 'px/s' }),
  /** How near a bolt or the pilot must come to hit it. */
  reach: Field.number(48, { min: 0, unit: 'px' }),
});

/** Goes away by itself. */
export const Fleeting = defineComponent('Fleeting', { seconds: Field.number(1.5, { min: 0 }) });

const FRESH = { seconds: 0, nextShot: 0, nextDrone: 1, score: 0, hits: 0, isOver: false };
const Round = defineResource(FRESH);

/** From the middle of the arena to its walls. */
const [HALF_WIDTH, HALF_HEIGHT] = [900, 480];
const DEGREES = 180 / Math.PI;

const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
const distance = (a: Vec3, b: Vec3) => Math.hypot(a.x - b.x, a.y - b.y);

export const fly = defineSystem(
  [Query(Transform, Pilot), Res(Input), Res(CameraView), Res(Time), Res(Round)],
  (pilots, input, view, time, round) => {
    if (round.isOver) return;
    const axis = (less: string, more: string) => Number(input.isKeyDown(more)) - Number(input.isKeyDown(less));
    const [x, y] = [axis('KeyA', 'KeyD'), axis('KeyS', 'KeyW')];
    for (const [, ship, pilot] of pilots) {
      const { position } = ship;
      const travel = (pilot.speed * time.delta) / (Math.hypot(x, y) || 1);
      position.x = within(position.x + x * travel, HALF_WIDTH);
      position.y = within(position.y + y * travel, HALF_HEIGHT);
      const aim = view.getWorldMousePosition();
      if (aim) ship.angle = Math.atan2(aim.y - position.y, aim.x - position.x) * DEGREES;
      if (!input.isMouseButtonDown() || round.seconds < round.nextShot) continue;
      round.nextShot = round.seconds + pilot.reload;
      factory.create('/ship#factory', position, ship.rotation);
      sound.play('/ship#sound');
    }
  },
);

export const moveBolts = defineSystem([Query(Transform, Bolt), Res(Time)], (bolts, time) => {
  for (const [, { position, angle }, { speed }] of bolts) {
    position.x += Math.cos(angle / DEGREES) * speed * time.delta;
    position.y += Math.sin(angle / DEGREES) * speed * time.delta;
  }
});

export const sendDrones = defineSystem([Res(Time), Res(Round)], (time, round) => {
  round.seconds += time.delta;
  if (round.isOver || round.seconds < round.nextDrone) return;
  // One a second at first, and two after half a minute.
  round.nextDrone = round.seconds + 30 / (30 + round.seconds);
  const bearing = Math.random() * 2 * Math.PI;
  factory.create('/hive#factory', { x: Math.cos(bearing) * 1300, y: Math.sin(bearing) * 850, z: 0 });
});

export const fight = defineSystem(
  [Query(Transform, Drone), Query(Transform, Bolt), Query(Transform, Pilot), GetWorld(), Res(Time), Res(Round)],
  (drones, bolts, pilots, world, time, round) => {
    const row = pilots.single();
    if (!row) return;
    const [, { position: target }, pilot] = row;
    for (const [entity, body, drone] of drones) {
      const { position } = body;
      const gap = distance(position, target);
      const bolt = bolts.toArray().find(([, each]) => distance(each.position, position) < drone.reach);
      if (!bolt && gap > drone.reach && !round.isOver) {
        position.x += ((target.x - position.x) / gap) * drone.speed * time.delta;
        position.y += ((target.y - position.y) / gap) * drone.speed * time.delta;
        body.angle = Math.atan2(target.y - position.y, target.x - position.x) * DEGREES;
        continue;
      }
      if (bolt) {
        world.despawn(bolt[0]);
        round.score += 10;
      } else if (!round.isOver) {
        round.isOver = ++round.hits >= pilot.lives;
        shakeCamera(world, { amplitude: 24 });
        sprite.flash('/ship#sprite');
      }
      factory.create('/blasts#factory', position);
      sound.play('/blasts#sound');
      world.despawn(entity);
    }
  },
);

export const expire = defineSystem([Query(Fleeting), GetWorld(), Res(Time)], (things, world, time) => {
  for (const [entity, thing] of things) {
    thing.seconds -= time.delta;
    if (thing.seconds <= 0) world.despawn(entity);
  }
});

export const keepScore = defineSystem([Query(Pilot), Res(Input), Res(Round)], (pilots, input, round) => {
  if (round.isOver && input.isKeyPressed('Space')) Object.assign(round, FRESH);
  const lives = (pilots.single()?.[1].lives ?? 0) - round.hits;
  let text = `Score ${round.score}     Lives ${lives}`;
  if (round.seconds < 4) text = 'WASD flies. The mouse aims and fires.';
  if (round.isOver) text = `You scored ${round.score}. Press Space to go again.`;
  label.setText('/hud#label', text);
});
