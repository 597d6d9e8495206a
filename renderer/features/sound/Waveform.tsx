import './sound.css';
import { unreadableSound } from '@diorama/engine/features/sound/facts';
import { framingOf } from '@diorama/engine/features/sound/formats';
import { type LoopPoints, loopOf, placeOf } from '@diorama/engine/features/sound/loop';
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import { IconButton } from '../../ui/controls';

/** Columns across the picture. */
const COLUMNS = 240;
const PREVIEW_RATE = 44_100;

interface Decoded {
  buffer: AudioBuffer;
  /** An SVG path, `COLUMNS` wide and from -1 to 1 high. */
  outline: string;
}

export interface Levels extends LoopPoints {
  gain: number;
  pan: number;
  speed: number;
  looping: boolean;
}

const PLAIN: Levels = { gain: 1, pan: 0, speed: 1, looping: false, loopStart: 0, loopEnd: 0 };

async function decode(bytes: Uint8Array): Promise<Decoded> {
  if (!framingOf(bytes)) throw new Error('A game could not tell its length.');
  const buffer = await new OfflineAudioContext(1, 1, PREVIEW_RATE).decodeAudioData(bytes.slice().buffer);
  const peaks = new Float32Array(COLUMNS);
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let i = 0; i < samples.length; i++) {
      const column = Math.floor((i * COLUMNS) / samples.length);
      peaks[column] = Math.max(peaks[column], Math.abs(samples[i]));
    }
  }
  const loudest = Math.max(...peaks, 1e-6);
  const heights = Array.from(peaks, (peak) => Math.max(0.02, peak / loudest).toFixed(2));
  return { buffer, outline: heights.map((height, x) => `M${x} -${height}h1V${height}h-1z`).join('') };
}

/** A sound's shape, with a button to hear it. A click on the shape plays from there. */
export function Waveform({ path, levels = PLAIN }: { path: string; levels?: Levels }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  const file = editor.project.files.get(path);
  const [sound, setSound] = useState<Decoded | 'damaged'>();
  /** While it plays: where it began, in seconds. A new object starts it anew. */
  const [playing, setPlaying] = useState<{ from: number }>();
  const cursor = useRef<SVGRectElement>(null);
  const latest = useRef(levels);
  latest.current = levels;

  useEffect(() => {
    let isCurrent = true;
    setSound(undefined);
    setPlaying(undefined);
    const loading = file && editor.disk.readAsset(path).then(decode);
    void loading?.catch(() => 'damaged' as const).then((result) => isCurrent && setSound(result));
    return () => {
      isCurrent = false;
    };
  }, [editor, path, file]);

  useEffect(() => {
    if (!playing || typeof sound !== 'object') return undefined;
    const { buffer } = sound;
    const context = new AudioContext();
    const source = new AudioBufferSourceNode(context, { buffer });
    const gain = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' });
    const panner = new StereoPannerNode(context);
    source.connect(gain).connect(panner).connect(context.destination);
    source.onended = (): void => setPlaying(undefined);
    let [position, lastTime, request] = [playing.from, context.currentTime, 0];
    // The fields are read at each frame, so that they can be tuned by ear.
    const follow = (): void => {
      const now = latest.current;
      [gain.gain.value, panner.pan.value, source.playbackRate.value, source.loop] = [
        now.gain,
        now.pan,
        now.speed,
        now.looping,
      ];
      const loop = loopOf(now, buffer.duration) ?? [0, buffer.duration];
      [source.loopStart, source.loopEnd] = loop;
      position += (context.currentTime - lastTime) * now.speed;
      lastTime = context.currentTime;
      if (now.looping) position = placeOf(position, loop, Infinity).seconds;
      cursor.current?.setAttribute('x', String((position / buffer.duration) * COLUMNS));
      request = requestAnimationFrame(follow);
    };
    follow();
    source.start(0, playing.from);
    return () => {
      source.onended = null;
      cancelAnimationFrame(request);
      void context.close();
    };
  }, [playing, sound]);

  if (!file) return null;
  if (sound === 'damaged') {
    return (
      <p className="waveform severity-error" role="alert">
        {unreadableSound(path)}
      </p>
    );
  }
  const seconds = sound?.buffer.duration ?? 0;
  const loop = levels.looping ? loopOf(levels, seconds) : undefined;
  const [loopLeft, loopRight] = loop?.map((time) => (time / seconds) * COLUMNS) ?? [0, 0];
  const playFrom = ({ clientX, currentTarget, detail }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPlaying({ from: detail === 0 ? 0 : ((clientX - left) / width) * seconds });
  };
  const loopsWhole = sound && levels.looping && levels.loopStart >= seconds;
  return (
    <>
      <div className="waveform">
        <IconButton
          icon={playing ? 'square' : 'play'}
          label={playing ? 'Stop the sound' : 'Hear the sound'}
          disabled={!sound}
          onClick={() => setPlaying(playing ? undefined : { from: 0 })}
        />
        <button type="button" className="waveform-shape" aria-label="Hear it from here" onClick={playFrom}>
          <svg viewBox={`0 -1.1 ${COLUMNS} 2.2`} preserveAspectRatio="none" aria-hidden="true">
            <path d={sound?.outline} />
            {loop && (
              <path className="waveform-once" d={`M0 -2H${loopLeft}V2H0zM${loopRight} -2H${COLUMNS}V2H${loopRight}z`} />
            )}
            {playing && <rect ref={cursor} y={-1.1} width={1.5} height={2.2} />}
          </svg>
        </button>
        <span className="faint">{seconds.toFixed(seconds < 10 ? 2 : 1)} s</span>
      </div>
      {loopsWhole && (
        <p className="waveform severity-warning">The loop starts after the sound has ended, so all of it repeats.</p>
      )}
    </>
  );
}
