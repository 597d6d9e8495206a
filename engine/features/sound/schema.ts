import type { JsonObject } from '../../base/json';
import { SOUND_SUFFIXES } from '../../base/paths';
import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

/** Its gain also applies to every other group. */
export const MASTER = 'master';
export const MAX_SPEED = 50;
/** In seconds. */
export const SHORTEST_LOOP = 0.01;

const DISTANCE = { min: 0, pixelStep: 1, shownWhen: ({ spatial }: JsonObject): boolean => spatial === true };

const fields = {
  sound: field.asset(SOUND_SUFFIXES, { doc: 'A WAV, Ogg or MP3 file.' }),
  autoplay: field.boolean(false, { doc: 'Plays when it appears, and whenever it is enabled again.' }),
  looping: field.boolean(false, { doc: 'Starts over at its end.' }),
  loopCount: field.number(0, {
    doc: 'How many more times it plays after the first. 0 goes on until it is stopped.',
    integer: true,
    min: 0,
    shownWhen: ({ looping }) => looping === true,
  }),
  loopStart: field.number(0, {
    doc: 'Where each repeat begins. What comes before is an intro, which plays once.',
    format: 2,
    min: 0,
    step: 0.01,
    unit: 's',
    shownWhen: ({ looping }) => looping === true,
  }),
  loopEnd: field.number(0, {
    doc: 'Where it goes back. 0 is the end of the file. What comes after plays once the repeats are over.',
    format: 2,
    min: 0,
    step: 0.01,
    unit: 's',
    shownWhen: ({ looping }) => looping === true,
  }),
  gain: field.number(1, { doc: 'Its volume: 1 is as recorded, and 0 is silent.', min: 0, step: 0.01 }),
  pan: field.number(0, { doc: '-1 is left, and 1 is right.', min: -1, max: 1, step: 0.01 }),
  speed: field.number(1, { doc: '2 is twice as fast, and an octave higher.', min: 0, max: MAX_SPEED, step: 0.01 }),
  group: field.string(MASTER, {
    doc: 'Sounds of one group, such as music, share a gain that scripts can set.',
    scriptType: 'hash',
  }),
  music: field.boolean(false, {
    doc: 'One piece of music plays at a time: starting this fades out any other. If its file is playing already, even from the last scene, that carries on.',
    format: 2,
    section: 'Music',
  }),
  crossFade: field.number(1, {
    doc: 'How long it takes to fade in over other music, and to fade out when it stops or its scene ends.',
    label: 'Cross-fade',
    min: 0,
    step: 0.1,
    unit: 's',
    shownWhen: ({ music }) => music === true,
  }),
  spatial: field.boolean(false, {
    doc: 'It is quieter the further its object is from the middle of the view, and comes from that side.',
    format: 2,
    section: 'Place',
  }),
  minDistance: field.number(240, {
    doc: 'Within this distance of the middle of the view, it is at full volume.',
    ...DISTANCE,
  }),
  maxDistance: field.number(1440, {
    doc: 'Beyond this distance from the middle of the view, it is silent.',
    ...DISTANCE,
  }),
};

export type SoundData = DataOf<typeof fields>;

function validate({ looping, loopStart, loopEnd, spatial, minDistance, maxDistance }: SoundData): Finding[] {
  const findings: Finding[] = [];
  if (looping && loopEnd !== 0 && loopEnd - loopStart < SHORTEST_LOOP) {
    const message = 'loopEnd must come after loopStart, or be 0 for the end of the file.';
    findings.push({ severity: 'error', field: 'loopEnd', message });
  }
  if (spatial && maxDistance < minDistance) {
    const message = `maxDistance must be at least minDistance (${minDistance}), not ${maxDistance}.`;
    findings.push({ severity: 'error', field: 'maxDistance', message });
  }
  return findings;
}

export const soundType = defineComponentType({
  name: 'sound',
  label: 'Sound',
  doc: 'Plays a sound effect or music.',
  icon: 'volume-2',
  category: 'Sound',
  fields,
  validate,
});

export const schema: FeatureSchema = {
  name: 'sound',
  components: [soundType],
};
