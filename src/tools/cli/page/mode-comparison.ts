import { ART, DRAWN } from '../../../scene/changes/change-log.js';
import { describeThing } from '../../../reference/compare/index.js';
import { describeVerdict } from '../../../reference/compare/words.js';
import type { DrawMode } from '../../../geometry/order/draw-mode.js';
import type { IsoView } from '../../../view/index.js';
import { compareModes } from '../../../reference/compare/compare-modes.js';

const SETTLING_MS = 300;
const LISTED_PAIRS = 5;
const MARK = [255, 32, 160, 200];

/** Once a view is at rest, marks and counts the pixels that another mode draws differently. */
export class ModeComparison {
  against: DrawMode | 'reference' | 'nothing' = 'nothing';
  private timer = 0;
  private compared = '';

  constructor(
    private readonly view: IsoView,
    private readonly marks: HTMLCanvasElement,
    private readonly report: HTMLElement,
  ) {
    view.on('load', () => (this.compared = ''));
    view.on('render', () => this.follow());
  }

  /** A frame that only an animation or the hover mark caused changes nothing here. */
  private follow(): void {
    const { scene, camera, mode } = this.view;
    const changedAt = scene.changes.endOf(DRAWN | ART);
    const state = JSON.stringify([camera.getView(), camera.turn, mode, this.against, changedAt]);
    if (state === this.compared) return;
    this.compared = state;
    this.marks.width = 0;
    this.report.textContent = this.against === 'nothing' ? '' : 'Comparing…';
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.compare(), SETTLING_MS);
  }

  private compare(): void {
    const { against } = this;
    if (against === 'nothing') return;
    const { scene, camera, mode } = this.view;
    const framing = {
      view: camera.getView(),
      zoom: camera.zoom,
      turn: camera.turn,
      parallax: true,
    };
    const comparison = compareModes(scene, { mode, against, ...framing });
    const { width, height, differentPixels, pairs, pairMap } = comparison;
    const image = new ImageData(width, height);
    for (let i = 0; i < pairMap.length; i++) if (pairMap[i] !== 0) image.data.set(MARK, 4 * i);
    Object.assign(this.marks, { width, height }).getContext('2d')?.putImageData(image, 0, 0);
    const lines = pairs.slice(0, LISTED_PAIRS).map(({ front, back, pixels, cause }) => {
      return `${pixels} px: ${describeThing(front)} over ${describeThing(back)} ${cause ?? ''}`;
    });
    const summary = `${mode} against ${against}: ${differentPixels} pixels differ`;
    this.report.textContent = [summary, describeVerdict(comparison), ...lines]
      .filter(Boolean)
      .join('\n');
  }
}
