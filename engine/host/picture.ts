import type { Problem } from '../base/problem';
import type { RunOptions } from '../world/run';

/** What `picture.js` fetches as `job`. It fetches the game as `bundle`, and each asset as `content?hash=&start=&end=`. */
export type PictureJob = RunOptions & { width?: number };

/** What it posts to `result`. `png` is in base64, and is absent if nothing could be drawn. */
export type PictureResult = { png?: string; frame: number; problems: Problem[] };
