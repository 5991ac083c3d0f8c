import { IsoView, type DrawMode, type IsoCamera } from 'dimetric';
import { byId, element } from './dom.js';
import { WrongPixels } from './wrong-pixels.js';

/** A second view of the same scene beside the main one, and the pixels in which the two differ. */
export class SplitView {
  private readonly view: IsoView;
  private readonly twin: IsoView;
  private readonly wrongPixels = new WrongPixels(byId('marks'));
  private readonly removers: (() => void)[];
  /** Where both cameras were when last drawn. */
  private shared = '';
  private noun = '';

  constructor(view: IsoView) {
    const canvas = element('canvas');
    byId('right').prepend(canvas);
    this.view = view;
    this.twin = new IsoView(canvas, { scene: view.scene, manual: true, label: 'The other mode' });
    // The main view runs the scene's clock.
    this.twin.paused = true;
    this.removers = [
      view.on('frame', ({ delta }) => this.followTwin(delta)),
      view.on('render', () => this.draw()),
    ];
  }

  /** Compares with the mode that is right for the scene, or that mode with its nearest rival. */
  compare(mode: DrawMode, rightMode: DrawMode): void {
    const rival = rightMode === 'zbuffer' ? 'topological' : 'zbuffer';
    if (this.twin.scene !== this.view.scene) this.twin.scene = this.view.scene;
    this.twin.mode = mode === rightMode ? rival : rightMode;
    const isRight = mode === rightMode || mode === 'exact';
    this.noun = isRight ? 'different pixel' : 'wrong pixel';
    // The marks and their count belong to the picture that is at fault.
    const side = isRight ? 'right' : 'left';
    byId(side).append(byId('marks'));
    byId(`${side}-mode`).after(byId('count'));
    this.shared = '';
    byId('left-mode').textContent = mode;
    byId('right-mode').textContent = this.twin.mode;
    this.view.invalidate();
  }

  dispose(): void {
    for (const remove of this.removers) remove();
    this.twin.dispose();
    this.twin.canvas.remove();
  }

  /** Either pane can be panned and zoomed. */
  private followTwin(delta: number): void {
    const { view, twin } = this;
    if (this.shared === '') return;
    twin.step(delta);
    if (placeOf(twin.camera) === this.shared) return;
    view.rig.stop();
    copyCamera(twin.camera, view.camera);
  }

  private draw(): void {
    const { view, twin } = this;
    if (twin.scene !== view.scene) return;
    copyCamera(view.camera, twin.camera);
    twin.render();
    this.shared = placeOf(twin.camera);
    if (twin.canvas.width !== view.canvas.width || twin.canvas.height !== view.canvas.height) {
      return; // Only one of the two has heard of a resize so far.
    }
    const pixels = this.wrongPixels.mark(view.canvas, twin.canvas);
    const count = byId('count');
    count.dataset.pixels = `${pixels}`;
    count.textContent = `${pixels.toLocaleString('en')} ${this.noun}${pixels === 1 ? '' : 's'}`;
  }
}

function placeOf({ center, zoom }: IsoCamera): string {
  return `${center.x} ${center.y} ${zoom}`;
}

function copyCamera(from: IsoCamera, to: IsoCamera): void {
  to.turn = from.turn;
  to.setZoom(from.zoom);
  to.setCenter(from.center.x, from.center.y);
}
