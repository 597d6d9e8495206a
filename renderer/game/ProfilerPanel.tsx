import { capitalized } from '@diorama/engine/base/letter-case';
import { usePlayMode } from './play-mode';
import './live.css';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { Profile } from '@diorama/engine/player/inspection/protocol';
import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { EmptyState } from '../ui/controls';
import { formatBytes } from '../ui/format';

/** Long enough to average out a browser's coarse clock. */
const SAMPLE_MILLISECONDS = 500;

const inMilliseconds = (value: number): string => `${value.toFixed(2)} ms`;

function Figures({
  title,
  rows,
}: {
  title: string;
  rows: { name: string; text: string; share?: number }[];
}): ReactNode {
  return (
    <table aria-label={title}>
      <caption>{title}</caption>
      <tbody>
        {rows.map(({ name, text, share = 0 }) => (
          <tr key={name} style={{ backgroundSize: `${Math.min(share, 1) * 100}% 100%` }}>
            <td>{name}</td>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ProfilerPanel(): ReactNode {
  const { index } = useEditor();
  const { play, inspector } = usePlayMode();
  const isPlaying = useStore(play.store, ({ mode }) => mode !== 'stopped');
  const [profile, setProfile] = useState<Profile>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isCurrent = isPlaying;
    const sample = async (): Promise<void> => {
      const answer = await inspector.ask('profile', null);
      if (!isCurrent) return;
      if (answer?.systems.length) setProfile(answer);
      timer = setTimeout(sample, SAMPLE_MILLISECONDS);
    };
    void sample();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [inspector, isPlaying]);

  if (!profile)
    return (
      <EmptyState
        icon="gauge"
        title="No figures yet"
        hint="While a game runs, this shows the time of each system, the draw calls and the counts."
      />
    );
  const total = profile.systems.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const budget = 1000 / index.settings.stepsPerSecond;
  const systems = profile.systems.toSorted((a, b) => b.milliseconds - a.milliseconds);
  const frame = [
    { name: `Step, of ${budget.toFixed(1)} ms`, text: inMilliseconds(total), share: total / budget },
    {
      name: 'Drawing, main thread',
      text: inMilliseconds(profile.drawMilliseconds),
      share: profile.drawMilliseconds / budget,
    },
    { name: 'Draw calls', text: String(profile.drawCalls) },
    { name: 'Vertices uploaded', text: formatBytes(profile.uploadedBytes) },
  ];
  return (
    <div className="panel">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus. */}
      <section className="panel-body profiler" aria-label="Profile" tabIndex={0}>
        <Figures title={isPlaying ? 'Frame' : 'Frame, when it stopped'} rows={frame} />
        <Figures
          title="Systems"
          rows={systems.map(({ name, milliseconds }) => ({
            name: capitalized(name),
            text: inMilliseconds(milliseconds),
            share: milliseconds / total || 0,
          }))}
        />
        <Figures
          title="Counts"
          rows={profile.counts.map(({ name, count }) => ({ name: wordsOf(name), text: count.toLocaleString('en') }))}
        />
      </section>
    </div>
  );
}
