import { didYouMean } from '../../base/suggest';
import { type ComponentTarget, lasting, type Progress, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { hash } from '../../scripting/api/values';
import { type Animator, clipOf, hasEnded, type Playback, startClip, timeIn } from './playback';

const ANIMATOR = { url: 'component:animator' } as const;

const animatorOf = ({ component }: ComponentTarget): Animator => component as Animator;

function playbackOf(target: ComponentTarget): Playback {
  const { state, id } = animatorOf(target);
  if (state) return state;
  throw new Error(`${target.world.idOf(target.entity)}#${id} has played nothing yet. Call animator.play first.`);
}

/** Of the clip that it has just started. */
function progressOf(target: ComponentTarget): Progress {
  const animator = animatorOf(target);
  const [state, clip] = [playbackOf(target), clipOf(animator)];
  return () => {
    if (clip && !state.isFresh && hasEnded(clip, state.elapsed)) return 'finished';
    return animator.removed || animator.state !== state ? 'stopped' : 'running';
  };
}

export const scriptApi: ScriptApi = {
  feature: 'animator',
  modules: [
    {
      name: 'animator',
      doc: 'Clips of keys that were made in the Timeline. An animator has the property speed.',
      functions: {
        play: lasting(
          scriptFunction(
            "Plays a clip from its start. One that plays once ends by calling complete(self, message_id, message, sender), or else by posting animation_done to the animator's object.",
            { ...ANIMATOR, clip: 'hash', complete: 'callback?' },
            [],
            (_, { url, clip, complete }) => {
              const names = animatorOf(url).data.clips.map(({ name }) => name);
              if (!names.includes(clip))
                throw new Error(
                  `There is no clip "${clip}".${didYouMean(clip, names) || ` Choose from ${names.join(', ')}.`}`,
                );
              startClip(url.world, animatorOf(url), clip, 0, complete);
              return progressOf(url);
            },
          ),
        ),
        pause: scriptFunction(
          'Holds the clip where it is, or lets it go on.',
          { ...ANIMATOR, pause: 'boolean' },
          [],
          (_, { url, pause }) => {
            const [state, clip] = [playbackOf(url), clipOf(animatorOf(url))];
            // One that has ended would tell of its end again.
            state.isPlaying = !pause && (state.isFresh || !clip || !hasEnded(clip, state.elapsed));
          },
        ),
        stop: scriptFunction('Ends the clip, and leaves every field as it is.', ANIMATOR, [], (_, { url }) => {
          startClip(url.world, animatorOf(url), '');
          animatorOf(url).state = undefined;
        }),
        seek: scriptFunction(
          'Goes on from a time in seconds, passing over the events in between.',
          { ...ANIMATOR, time: 'number' },
          [],
          (_, { url, time }) => Object.assign(playbackOf(url), { elapsed: Math.max(0, time), isFresh: true }),
        ),
        get_state: scriptFunction(
          'The clip, its time in seconds, and whether it is playing.',
          ANIMATOR,
          'table',
          (_, { url }) => {
            const [clip, { state }] = [clipOf(animatorOf(url)), animatorOf(url)];
            return {
              clip: hash(clip?.name ?? ''),
              time: clip && state ? timeIn(clip, state.elapsed) : 0,
              playing: state?.isPlaying ?? false,
            };
          },
        ),
      },
    },
  ],
  messages: {
    animation_event: {
      doc: "An animator or a flipbook has reached an event. It goes to the animator's or the sprite's object, or to the GUI's scripts. A flipbook adds its frame, and a GUI the id of the node.",
      fields: { id: 'hash', clip: 'hash', frame: 'number?', node: 'hash?' },
    },
  },
};
