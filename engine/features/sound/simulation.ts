import { liveData } from '../../document/schema/field-values';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import { GROUP_GAINS, PLAY_FILE } from './api';
import { followOwners } from './placement';
import { type SoundData, soundType } from './schema';
import { advanceVoices, type PlayOptions, play, SOUND, stopVoice, voicesOf } from './voices';

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(GROUP_GAINS, () => game.resource(SOUND).groupGains);
    game.services.provide(PLAY_FILE, (world, owner, sound, group) => {
      play(world, { ...owner, enabled: true, data: liveData(soundType.fields, { sound, group }) as SoundData });
    });
  },

  installWorld(world) {
    const { game } = world;
    const stop = (sound: Component, id?: number): void => {
      for (const voice of voicesOf(world, sound)) if (id === undefined || voice.id === id) stopVoice(game, voice);
    };
    const autoplay = (sound: Component<SoundData>): void => {
      if (sound.enabled && sound.data.autoplay && sound.data.sound !== '') play(world, sound);
    };
    world.components.observe(soundType, {
      added: () => void game.resource(SOUND),
      started: autoplay,
      enabledChanged: (sound) => (sound.enabled ? autoplay(sound) : stop(sound)),
      changed(sound) {
        for (const voice of voicesOf(world, sound)) voice.source = { ...sound.data };
      },
      // A coin's chime outlives the coin, but nothing could stop a loop any more.
      removed(sound) {
        for (const voice of voicesOf(world, sound)) if (voice.end === Infinity) stopVoice(game, voice);
      },
      message(sound, { name, data, sender }) {
        const values = (data ?? {}) as PlayOptions & { play_id?: number };
        if (name === 'play_sound') play(world, sound, { ...values, listener: sender });
        if (name === 'stop_sound') stop(sound, values.play_id);
        if (name === 'set_gain') for (const voice of voicesOf(world, sound)) voice.gain = values.gain ?? 1;
      },
    });
    // Before scripts, so that a sound which they start is heard from its very beginning.
    world.addSystem('input', { name: 'Sounds', run: () => world === game.worlds[0] && advanceVoices(game) });
    world.addSystem('view', { name: 'Sound places', run: () => followOwners(world) });
  },
};
