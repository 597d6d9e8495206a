import { type Affine, identity } from '../../../base/math/affine';
import { DEGREES_TO_RADIANS } from '../../../base/math/deterministic';
import type { Material, Uniform } from '../../../render/drawing';
import { TINTED_FRAGMENT_SHADER } from '../../../render/quad-material';
import { LIFE_TAGS } from '../births';
import { createDesc, type ParticleDesc } from '../descriptor';
import { MAX_STOPS, type Stop, stopsOf } from '../ramp';
import { DRAW, headingOfDesc, SERIES_BELOW } from '../sampler';
import type { Schedule } from '../schedule';

/** The twin of `sampleParticle`. Quads are drawn in order of birth, so that the youngest particle draws on top. */
const VERTEX_SHADER = `
precision highp float;
precision highp int;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform uint seed;
uniform uvec4 cycle; // slots, the newest slot, its life, and how many slots have been born into
uniform vec4 clock; // the newest age, the interval, the least and greatest lifetime
uniform vec4 spawnRect; // centre and size
uniform vec4 launch; // heading, spread, the least and greatest speed
uniform vec4 forces; // gravity, friction, and the spawn radius
uniform vec4 turning; // the ranges of angle and of spin
uniform vec4 look; // the range of size factors, hue variation, and whether to face the way of travel
uniform vec2 fades;
uniform float stopCount; // of the longer ramp
uniform vec4 colors[${MAX_STOPS}];
uniform float colorTimes[${MAX_STOPS}];
uniform vec2 sizes[${MAX_STOPS}];
uniform float sizeTimes[${MAX_STOPS}];
#ifdef WORLD_SPACE
in vec4 birthOrigin;
in vec4 birthAxes;
#else
uniform mat3 frame; // the emitter's x axis, y axis and origin
#endif
out vec2 uv;
out vec4 tint;

uint base;
uint mix32(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}
float random(uint draw) { return float(mix32(base + draw * 0x9e3779b9u) >> 8) / 16777216.0; }
float within(vec2 range, uint draw) { return range.x + (range.y - range.x) * random(draw); }
vec2 unit(float angle) {
  angle -= 6.283185307 * round(angle / 6.283185307);
  return vec2(cos(angle), sin(angle));
}
vec2 turn(vec2 v, vec2 by) { return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x); }
float progress(float value, float from, float to) {
  return to > from ? clamp((value - from) / (to - from), 0.0, 1.0) : step(to, value);
}

void main() {
  uint quad = uint(gl_VertexID >> 2);
#ifdef WORLD_SPACE
  uint back = cycle.y + (quad > cycle.y ? cycle.x : 0u) - quad;
#else
  uint back = cycle.x - 1u - quad;
#endif
  bool wraps = back > cycle.y;
  uint slot = cycle.y + (wraps ? cycle.x : 0u) - back;
  uint life = cycle.z - (wraps ? 1u : 0u);
  base = mix32(mix32(seed + slot) + life);
  float age = clock.x + float(back) * clock.y;
  float lifetime = within(clock.zw, ${DRAW.lifetime}u);
  bool alive = back < cycle.w && age < lifetime;
#ifdef WORLD_SPACE
  alive = alive && birthOrigin.w == float(life % ${LIFE_TAGS}u + 1u);
  mat2 axes = mat2(birthAxes);
#else
  mat2 axes = mat2(1.0);
#endif
  float scale = sqrt(abs(determinant(axes)));
  if (!alive || scale == 0.0) {
    uv = vec2(0.0);
    tint = vec4(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }

  vec2 start = spawnRect.xy + (vec2(random(${DRAW.rectX}u), random(${DRAW.rectY}u)) - 0.5) * spawnRect.zw;
  if (forces.w > 0.0) start += unit(random(${DRAW.discAngle}u) * 6.283185307) * sqrt(random(${DRAW.discRadius}u)) * forces.w;
  vec2 way = axes * unit(launch.x + (random(${DRAW.spread}u) - 0.5) * launch.y);
  float speed = within(launch.zw, ${DRAW.speed}u);
  float k = forces.z;
  float x = k * age;
  float coast, fall;
  if (x >= ${SERIES_BELOW}) {
    coast = (1.0 - exp(-x)) / k;
    fall = (age - coast) / k;
  } else {
    fall = age * age * (0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0))));
    coast = age - k * fall;
  }
  vec2 gravity = forces.xy * scale;
  vec2 centre = axes * start + way * speed * coast + gravity * fall;
  vec2 velocity = way * speed * exp(-x) + gravity * coast;

  float angle = within(turning.xy, ${DRAW.rotation}u);
  vec2 facing = abs(velocity.x) + abs(velocity.y) > 1e-6 ? velocity : way;
  if (look.w == 0.0) {
    facing = axes[0];
    angle += within(turning.zw, ${DRAW.spin}u) * age;
  }

  vec4 color = mix(colors[0], colors[1], progress(age / lifetime, colorTimes[0], colorTimes[1]));
  vec2 size = mix(sizes[0], sizes[1], progress(age / lifetime, sizeTimes[0], sizeTimes[1]));
  for (int i = 2; i < int(stopCount); i++) {
    color = mix(color, colors[i], progress(age / lifetime, colorTimes[i - 1], colorTimes[i]));
    size = mix(size, sizes[i], progress(age / lifetime, sizeTimes[i - 1], sizeTimes[i]));
  }
  vec3 rgb = color.rgb;
  if (look.z != 0.0) {
    vec2 hue = unit((random(${DRAW.hue}u) - 0.5) * look.z);
    rgb = rgb * hue.x + (rgb.brg - rgb.gbr) * hue.y * 0.577350269 + (rgb.r + rgb.g + rgb.b) / 3.0 * (1.0 - hue.x);
  }
  float alpha = color.a * progress(age, 0.0, fades.x) * progress(lifetime - age, 0.0, fades.y);
  tint = vec4(clamp(rgb, 0.0, 1.0) * alpha, alpha);

  int vertex = gl_VertexID & 3;
  vec2 corner = vec2(vertex == 1 || vertex == 2 ? 1.0 : 0.0, vertex >= 2 ? 1.0 : 0.0);
  uv = vec2(corner.x, 1.0 - corner.y);
  size *= within(look.xy, ${DRAW.size}u) * scale;
  vec2 point = centre + turn((corner - 0.5) * size, turn(normalize(facing), unit(angle)));
#ifdef WORLD_SPACE
  vec3 placed = birthOrigin.xyz + vec3(point, 0.0);
#else
  vec3 placed = frame * vec3(point, 1.0);
#endif
  gl_Position = projectionMatrix * (viewMatrix * vec4(placed, 1.0));
}`;

const radians = (degrees: number): number => degrees * DEGREES_TO_RADIANS;

/** A ramp as the shader takes it, with its last stop repeated to the end. A missing alpha is 1. */
function flattened(stops: Stop[], factors: readonly number[]): { times: number[]; values: number[] } {
  const times: number[] = [];
  const values: number[] = [];
  for (let i = 0; i < MAX_STOPS; i++) {
    const { at, value } = stops[Math.min(i, stops.length - 1)];
    times.push(at);
    for (let part = 0; part < factors.length; part++) values.push((value[part] ?? 1) * factors[part]);
  }
  return { times, values };
}

/** It runs for each emitter in each frame, so it makes few arrays and spreads none. */
export function uniformsOf(
  desc: ParticleDesc,
  seed: number,
  schedule: Schedule,
  m: Affine,
  tint: readonly number[] = [1, 1, 1, 1],
): Record<string, Uniform> {
  const { slots, newest, newestAge, interval } = schedule;
  const { lifetime, spawnOffset, spawnRectSize, speed, gravity, sizeScale } = desc;
  const { initialRotationDegrees: angle, angularVelocityDegrees: spin } = desc;
  const colorRamp = stopsOf(desc.colorOverLifetime);
  const sizeRamp = stopsOf(desc.sizeOverLifetime);
  const colors = flattened(colorRamp, tint);
  const sizes = flattened(sizeRamp, [1, 1]);
  return {
    seed,
    cycle: [slots, newest % slots, Math.floor(newest / slots) >>> 0, Math.min(newest + 1, slots)],
    clock: [newestAge, interval, lifetime[0], lifetime[1]],
    spawnRect: [spawnOffset[0], spawnOffset[1], spawnRectSize[0], spawnRectSize[1]],
    launch: [headingOfDesc(desc), radians(desc.directionSpreadDegrees), speed[0], speed[1]],
    forces: [gravity[0], gravity[1], desc.friction, desc.spawnPositionRadius],
    turning: [radians(angle[0]), radians(angle[1]), radians(spin[0]), radians(spin[1])],
    look: [sizeScale[0], sizeScale[1], radians(desc.hueVariationDegrees), desc.faceDirection ? 1 : 0],
    fades: [desc.fadeInSeconds, desc.fadeOutSeconds],
    stopCount: Math.max(colorRamp.length, sizeRamp.length),
    colors: colors.values,
    colorTimes: colors.times,
    sizes: sizes.values,
    sizeTimes: sizes.times,
    frame: [m[0], m[1], m[2], m[3], m[4], m[5], m[9], m[10], m[11]],
  };
}

export const LOCAL_MATERIAL: Material = {
  key: 'particles:local',
  tags: ['particle'],
  vertex: VERTEX_SHADER,
  fragment: TINTED_FRAGMENT_SHADER,
  uniforms: uniformsOf(createDesc(), 0, { slots: 1, newest: 0, newestAge: 0, interval: 0 }, identity()),
};

export const WORLD_MATERIAL: Material = {
  ...LOCAL_MATERIAL,
  key: 'particles:world',
  vertex: `#define WORLD_SPACE${VERTEX_SHADER}`,
};
