import type { Edges } from '../../math/shapes.js';
import type { Raster } from '../gpu/raster.js';

/** Starting compiles shaders, and both it and stopping paint all afresh. So each waits until it has been due for some frames. */
const [FRAMES_TO_START, FRAMES_TO_STOP] = [6, 120];
/** To start, it must save this share of the view's pixels. */
const LEAST_SAVING = 0.01;

/** Watches how much of the view's light changes, and says when relighting should start or stop. */
export class Payoff {
  /** The pixels whose light has changed in this frame. Some are counted twice. */
  changed = 0;
  /** Whether one change has reached all of the view. */
  isAllChanged = false;
  private readonly view: Raster;
  private streak = 0;

  constructor(view: Raster) {
    this.view = view;
  }

  noteChange({ left, top, right, bottom }: Edges, times = 1): void {
    const { area, scaleX, scaleY } = this.view;
    const width = Math.min(right, area.right) - Math.max(left, area.left);
    const height = Math.min(bottom, area.bottom) - Math.max(top, area.top);
    if (width > 0 && height > 0) this.changed += times * width * scaleX * height * scaleY;
    this.isAllChanged ||= width === area.right - area.left && height === area.bottom - area.top;
  }

  /** Ends a frame. Returns whether to relight in the next. `Relighting.weigh` explains the numbers. */
  decide(isOn: boolean, litAgain: number, drawnLive: number): boolean {
    const pixels = this.view.viewport.z * this.view.viewport.w;
    const saving = Math.min(this.changed / pixels, 1) * litAgain - drawnLive;
    const pays = saving >= (isOn ? 0 : LEAST_SAVING * pixels);
    this.changed = 0;
    this.isAllChanged = false;
    this.streak = pays === isOn ? 0 : this.streak + 1;
    if (this.streak < (pays ? FRAMES_TO_START : FRAMES_TO_STOP)) return isOn;
    this.streak = 0;
    return pays;
  }
}
