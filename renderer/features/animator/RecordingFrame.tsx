import type { ReactNode } from 'react';
import { useTimeline } from './timeline';

function Badge(): ReactNode {
  const time = useTimeline((state) => state.time);
  return <span role="status">Recording keys at {time.toFixed(2)} s</span>;
}

/** Around the viewport, so that nobody takes a recorded edit for one of the scene. */
export function RecordingFrame(): ReactNode {
  return (
    useTimeline((state) => state.isRecording) && (
      <div className="recording-frame">
        <Badge />
      </div>
    )
  );
}
