import type { Point3 } from '../math/shapes.js';
import type { Line } from '../scene/marks/line.js';
import type { Mark } from '../scene/marks/mark.js';
import type { SceneText } from '../scene/marks/text.js';
import type { Scene } from '../scene/scene.js';
import { Carriers } from './carriers.js';
import { Course } from './course.js';
import type { Laid } from './layout.js';
import { layLine } from './line-layout.js';
import type { Lanes } from './routing/lanes.js';
import { TextBlock } from './text-block.js';
import { layText } from './text-layout.js';

/** One mark, as it was last laid out. */
export abstract class Layout {
  /** `null` while it shows nothing. */
  laid: Laid | null = null;
  /** Of a line. */
  course: Course | null = null;
  path: Point3[] = [];
  private readonly carriers: Carriers;

  constructor(
    protected readonly scene: Scene,
    readonly mark: Mark,
  ) {
    this.carriers = new Carriers(scene);
  }

  update(): void {
    this.laid = this.lay();
    this.carriers.carry(this.laid?.loads ?? []);
  }

  protected abstract lay(): Laid | null;
}

export class LineLayout extends Layout {
  declare readonly mark: Line;
  declare course: Course;

  constructor(scene: Scene, line: Line, lanes: Lanes) {
    super(scene, line);
    this.course = new Course(scene, line, lanes);
  }

  protected lay(): Laid | null {
    const { scene, mark, course } = this;
    this.path = course.path();
    return this.path.length < 2 ? null : layLine(scene, mark, this.path, course.drapes);
  }
}

export class TextLayout extends Layout {
  declare readonly mark: SceneText;
  /** It is kept while the letters stay the same, so that a move draws none again. */
  private block: TextBlock | null = null;
  private setFor: unknown[] = [];

  protected lay(): Laid | null {
    const { scene, mark } = this;
    const { typesetter } = scene;
    const { text, font, color, outline, align } = mark.settings;
    const isShown = mark.shown && text.trim() !== '';
    const setFor = [isShown, text, font, color, outline, align, typesetter, typesetter?.revision];
    if (setFor.some((value, i) => value !== this.setFor[i])) {
      const { width = 0, height = 0 } = this.block?.drawn.stamp ?? {};
      scene.art.removedTexels += width * height;
      this.block = isShown ? new TextBlock(mark.settings, typesetter) : null;
      this.setFor = setFor;
    }
    return this.block && this.block.width > 0 ? layText(scene, mark, this.block) : null;
  }
}
