import { Labels } from '../../view/index.js';
import type { GridPoint, IsoView } from '../../view/index.js';

/** Pins the element's children that have `data-at="x y z"` or `data-entity="id"` to the map. */
export class ChildLabels {
  private readonly host: HTMLElement;
  private readonly view: IsoView;
  private readonly pins: Labels;
  private readonly observer = new MutationObserver(() => this.update());

  constructor(host: HTMLElement, view: IsoView) {
    this.host = host;
    this.view = view;
    this.pins = new Labels(view);
    const attributeFilter = ['data-at', 'data-entity'];
    this.observer.observe(host, { childList: true, subtree: true, attributeFilter });
  }

  /** Call it when the scene or its entities have been replaced. */
  update(): void {
    this.pins.clear();
    const children = this.host.querySelectorAll<HTMLElement>(
      ':scope > [data-at], :scope > [data-entity]',
    );
    for (const child of children) this.pins.pin(child, this.anchorOf(child));
  }

  dispose(): void {
    this.observer.disconnect();
  }

  /** A label with nowhere to be is at no number, and so is hidden. */
  private anchorOf({ dataset }: HTMLElement): GridPoint {
    const entity = dataset.entity === undefined ? undefined : this.view.scene.get(dataset.entity);
    const [x = NaN, y = NaN, z = 0] = dataset.at?.match(/[^\s,]+/g)?.map(Number) ?? [];
    return entity ?? { x, y, z };
  }
}
