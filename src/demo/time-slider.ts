import type { IsoView } from 'dimetric';
import { setTimeOfDay } from './daylight.js';
import { byId } from './dom.js';
import { NIGHT, VILLAGE, type Exhibit } from './exhibits.js';

/** The village's slider from noon to night. */
export class TimeSlider {
  private readonly input = byId<HTMLInputElement>('time');
  private readonly view: IsoView;
  private exhibit: Exhibit | null = null;
  private isOpening = false;

  /** The plain village has its shadows painted in, so the first move opens the one made for light. */
  constructor(view: IsoView, openNight: () => Promise<void>) {
    this.view = view;
    this.input.addEventListener('input', () => {
      if (this.exhibit === NIGHT) return this.light();
      if (this.isOpening) return;
      this.isOpening = true;
      void openNight().finally(() => (this.isOpening = false));
    });
  }

  /** Call it when the view has a new scene. */
  show(exhibit: Exhibit): void {
    this.exhibit = exhibit;
    byId('daylight').hidden = exhibit !== VILLAGE && exhibit !== NIGHT;
    if (!this.isOpening) this.input.valueAsNumber = exhibit === NIGHT ? 1 : 0;
    if (exhibit === NIGHT) this.light();
  }

  private light(): void {
    setTimeOfDay(this.view.scene, this.input.valueAsNumber);
  }
}
