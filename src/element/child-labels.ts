import type { GridPoint, IsoView, Label } from '../view/index.js';

/** Pins the element's children that have `data-at="x y z"` or `data-entity="id"` to the map. */
export class ChildLabels {
  private readonly host: HTMLElement;
  private readonly view: IsoView;
  private readonly observer = new MutationObserver(() => this.update());
  private labels: Label[] = [];

  constructor(host: HTMLElement, view: IsoView) {
    this.host = host;
    this.view = view;
    const attributeFilter = ['data-at', 'data-entity'];
    this.observer.observe(host, { childList: true, subtree: true, attributeFilter });
  }

  /** Call it when the scene or its entities have been replaced. */
  update(): void {
    for (const label of this.labels) label.remove();
    const children = this.host.querySelectorAll<HTMLElement>(
      ':scope > [data-at], :scope > [data-entity]',
    );
    this.labels = Array.from(children, (child) =>
      this.view.labels.pin(child, this.anchorOf(child)),
    );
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
