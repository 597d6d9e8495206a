import { PlayPanel } from '../../game/PlayPanel';
import { usePlayMode } from '../../game/play-mode';
import './camera.css';
import { clamp } from '@diorama/engine/base/math/scalar';
import { type NumberRules, wordsOf } from '@diorama/engine/document/schema/fields';
import { BlendCurve } from '@diorama/engine/features/camera/director';
import { ProjectionType } from '@diorama/engine/features/camera/schema';
import { DEFAULT_SHAKE } from '@diorama/engine/features/camera/shake';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { looseNumber } from '../../fields/loose-number';
import { NumberInput } from '../../fields/NumberInput';
import { Select } from '../../fields/simple-widgets';
import { Button, EmptyState } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { type Status, useDirectorStatus } from './director-status';

type CurveName = keyof typeof BlendCurve;

/** What the buttons try out. It outlasts a play, and is in no file. */
const useTrial = create(() => ({ time: 1.5, curve: 'EaseInOut' as CurveName, ...DEFAULT_SHAKE }));

const degrees = (radians: number): number => (radians * 180) / Math.PI;

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="field director-row">
      <span className="field-label">{label}</span>
      <div className="field-controls">{children}</div>
    </div>
  );
}

function TrialNumber({
  name,
  label,
  rules,
}: {
  name: 'time' | keyof typeof DEFAULT_SHAKE;
  label: string;
  rules: NumberRules;
}): ReactNode {
  const editable = looseNumber(
    useTrial((trial) => trial[name]),
    (value) => useTrial.setState({ [name]: value }),
  );
  return (
    <Row label={label}>
      <NumberInput editable={editable} label={label} rules={{ min: 0, ...rules }} />
    </Row>
  );
}

function Meter({ label, fraction }: { label: string; fraction: number }): ReactNode {
  return <progress aria-label={label} value={clamp(fraction || 0, 0, 1)} />;
}

function CurrentView({ status: { view, current, blend } }: { status: Status }): ReactNode {
  const lens =
    view?.projection === ProjectionType.Perspective
      ? `${view.fov.toFixed(0)}° view`
      : `size ${view?.orthoSize.toFixed(0)}`;
  return (
    <div className="director-view">
      <strong className="clip" data-testid="director-current">
        {current === null ? 'No active camera' : `${blend ? 'Blending to' : 'Showing'} ${current.slice(1)}`}
      </strong>
      <span className="faint clip">
        {view && `${Math.round(view.x)}, ${Math.round(view.y)} · ${lens} · ${Math.round(degrees(view.rotation))}°`}
      </span>
      <Meter label="Blend progress" fraction={blend?.progress ?? 0} />
    </div>
  );
}

function Controls(): ReactNode {
  const { play } = usePlayMode();
  const status = useDirectorStatus(play);
  const { time, curve, ...shake } = useTrial();
  if (status === undefined) return null;
  if (!status?.cameras.length)
    return <EmptyState icon="video-off" title="No cameras" hint="Add a Camera to the scene, and play again." />;

  const switchTo = async (id: string | null, seconds: number): Promise<void> => {
    await play.request('camera', 'setViewTarget', { id, time: seconds, curve: BlendCurve[curve] });
    // The director changes its view during a step, so a paused game takes one.
    if (play.mode === 'paused') play.send({ type: 'step' });
  };
  const switches = (id: string | null, name: string): ReactNode =>
    [0, time].map((seconds, isBlend) => (
      <Button
        key={isBlend ? 'blend' : 'cut'}
        aria-label={`${isBlend ? 'Blend' : 'Cut'} to ${name}`}
        onClick={() => switchTo(id, seconds)}
      >
        {isBlend ? 'Blend' : 'Cut'}
      </Button>
    ));
  return (
    <div className="panel-body director">
      <CurrentView status={status} />
      <div className="field-section">Cameras</div>
      {[...new Map(status.cameras.map((camera) => [camera.id, camera])).values()].map((camera) => (
        <div key={camera.id} className="director-camera" data-current={camera.id === status.current}>
          <Icon name={camera.isFullScreen ? 'video' : 'columns-2'} />
          <span
            className="clip grow"
            title={`${camera.id}: priority ${camera.priority}${camera.isActive ? '' : ', inactive'}`}
          >
            {camera.id.slice(1)}
          </span>
          {switches(camera.id, camera.id.slice(1))}
        </div>
      ))}
      <div className="director-camera faint">
        <Icon name="list-ordered" />
        <span className="clip grow">By priority</span>
        {switches(null, 'the highest priority')}
      </div>
      <TrialNumber name="time" label="Blend time" rules={{ step: 0.05, unit: 's' }} />
      <Row label="Curve">
        <Select
          label="Blend curve"
          value={curve}
          options={Object.keys(BlendCurve) as CurveName[]}
          nameOf={(name) => wordsOf(name[0].toLowerCase() + name.slice(1))}
          onChange={(next) => useTrial.setState({ curve: next })}
        />
      </Row>
      <div className="field-section">Shake</div>
      <TrialNumber name="amplitude" label="Amplitude" rules={{ unit: 'px' }} />
      <TrialNumber name="rotation" label="Rotation" rules={{ step: 0.005, unit: 'rad' }} />
      <TrialNumber name="frequency" label="Frequency" rules={{ unit: '/s' }} />
      <TrialNumber name="duration" label="Duration" rules={{ step: 0.05, unit: 's' }} />
      <div className="card-section">
        <Button icon="vibrate" onClick={() => play.request('camera', 'shakeCamera', shake)}>
          Try a shake
        </Button>
      </div>
      {status.shakes.map(({ seed, amplitude, elapsed, duration }) => (
        <Row key={seed} label={`${Math.round(amplitude)} px shake`}>
          <Meter label="Active shake" fraction={1 - elapsed / duration} />
        </Row>
      ))}
    </div>
  );
}

export function DirectorPanel(): ReactNode {
  const hint = 'Press Play, then cut or blend between its cameras, and try a shake.';
  return (
    <PlayPanel label="Director" idle={<EmptyState icon="clapperboard" title="Direct a playing game" hint={hint} />}>
      <Controls />
    </PlayPanel>
  );
}
