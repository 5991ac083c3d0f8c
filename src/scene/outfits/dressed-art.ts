import { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';
import { Frame } from '../art/frame.js';
import type { Coat } from './dressed-frame.js';
import { artNamed, matchOf } from './names.js';
import type { Outfit, Slot } from './outfit.js';

/** Frames that end within this many seconds of each other end together. */
const SAME_TIME = 1e-6;
/** How often a layer may move on within one round of the wearer. */
const MOST_STEPS = 1024;

/** For the name of a layer or a mask, the clip or the frame that goes with one view of the wearer. */
type Matches = Map<string, ArtRef | undefined>;

/** Some art in an outfit. To all that draws or picks, it is art like any other. */
export class DressedArt extends ArtRef {
  readonly outfit: Outfit;
  /** The scene's art that it wears. */
  readonly worn = new Set<ArtRef>();
  /** The outfit's names for which it found nothing. */
  readonly unmatched = new Set<string>();
  private readonly art: Art;
  private readonly onHold: (change: number) => void;
  /** The art's `revision` when it last looked for changes. */
  private checkedAt = -1;

  constructor(art: Art, bare: ArtRef, outfit: Outfit, onHold: (change: number) => void) {
    super(bare.name, bare);
    this.art = art;
    this.outfit = outfit;
    this.onHold = onHold;
    this.boundAt = -1;
  }

  override get revision(): number {
    return this.update().boundAt;
  }

  get mayLackFiles(): boolean {
    const lacksFrame = ({ steps }: ArtRef): boolean => steps.some(({ frame }) => frame === null);
    return this.unmatched.size > 0 || [...this.worn].some(lacksFrame);
  }

  override hold(change: number): void {
    this.bare.hold(change);
    this.onHold(change);
  }

  /** Follows the art that it is made of. */
  update(): this {
    const { art, bare, boundAt } = this;
    if (this.checkedAt === art.revision) return this;
    this.checkedAt = art.revision;
    const isNew = ({ revision }: ArtRef): boolean => revision > boundAt;
    if (this.outfit.namedAt > boundAt || isNew(bare) || [...this.worn].some(isNew)) this.build();
    return this;
  }

  private build(): void {
    const { bare } = this;
    this.boundAt = this.art.revision;
    this.worn.clear();
    this.unmatched.clear();
    for (const name of this.outfit.named.keys()) this.unmatched.add(name);
    this.stand();
    this.frame = null;
    this.views =
      bare.views?.map((view, i, { length }) =>
        this.dressView(new ArtRef(view.name), view, length === 8 ? i / 2 : i),
      ) ?? null;
    if (this.views === null) this.dressView(this, bare, 0);
  }

  /** Makes `target` the dressed form of one view. */
  private dressView(target: ArtRef, view: ArtRef, turns: number): ArtRef {
    const matches: Matches = new Map();
    for (const name of this.outfit.slots.flatMap(namesOf)) {
      matches.set(name, this.matchView(name, view)?.view(turns));
    }
    const clips = [...matches.values()].filter((one): one is ArtRef => one?.animated === true);
    // On a wearer that stands still, a torch still flickers.
    const lead = view.animated ? view : clips.sort((a, b) => b.seconds - a.seconds)[0];
    if (lead === undefined) {
      target.frame = this.dressFrame(view, view, matches, (clip) => clip);
      return target;
    }
    // Clips with as many frames go frame for frame, and others by the clock.
    const isInStep = (clip: ArtRef): boolean => view.animated && clip.stepCount === view.stepCount;
    const ends = endsOf(
      lead,
      clips.filter((clip) => !isInStep(clip)),
    );
    const steps = ends.map((end, i) => {
      const seconds = (end + (ends[i - 1] ?? 0)) / 2;
      const stepOf = (clip: ArtRef): ArtRef =>
        clip.animated ? clip.stepOf((isInStep(clip) ? view : clip).stepsBy(seconds, false)) : clip;
      const own = stepOf(view);
      const step = new ArtRef(own.name);
      step.frame = this.dressFrame(view, own, matches, stepOf);
      return step;
    });
    target.play(steps, ends, !lead.stops(false));
    return target;
  }

  private matchView(name: string, view: ArtRef): ArtRef | undefined {
    const { art, bare } = this;
    const ofView = (): ArtRef | undefined =>
      view === bare ? undefined : matchOf(art, name, view.name);
    return this.note(name, matchOf(art, name, bare.name) ?? ofView() ?? artNamed(art, name));
  }

  private note(name: string, match: ArtRef | undefined): ArtRef | undefined {
    if (match === undefined) return undefined;
    this.worn.add(match);
    this.unmatched.delete(name);
    return match;
  }

  private dressFrame(
    view: ArtRef,
    step: ArtRef,
    matches: Matches,
    stepOf: (clip: ArtRef) => ArtRef,
  ): Frame | null {
    const wearer = step.frame;
    if (wearer === null) return null;
    const sources = [wearer];
    const keys: string[] = [];
    const frameFor = (name: string): Frame | null => {
      const clip = matches.get(name);
      // Where no clip matches, the frames may, as those of Aseprite's layers do.
      const own = clip ? stepOf(clip) : this.note(name, matchOf(this.art, name, step.name));
      keys.push(own?.frame ? own.name : '');
      if (!own?.frame) return null;
      sources.push(own.frame);
      return cutLike(wearer, own.frame);
    };
    const coats = this.outfit.slotsFor([view.name, step.name]).flatMap((slot): Coat | [] => {
      keys.push(slot.name);
      const frame = slot.image === null ? wearer : frameFor(slot.image);
      const masks = slot.masks.flatMap(({ name, color }) => {
        const mask = frameFor(name);
        return mask ? { frame: mask, color } : [];
      });
      return frame ? { frame, dye: slot.dye, masks } : [];
    });
    return this.outfit.dress(wearer, coats, keys.join('\n'), sources);
  }
}

function namesOf({ image, masks }: Slot): string[] {
  return [...(image === null ? [] : [image]), ...masks.map(({ name }) => name)];
}

/** The seconds at which any of some clips moves on, within one round of the first. */
function endsOf(lead: ArtRef, others: readonly ArtRef[]): readonly number[] {
  const ends = [...lead.ends!];
  for (const clip of others) {
    const most = clip.stops(false) ? clip.stepCount - 1 : MOST_STEPS;
    for (let step = 0; step < most && clip.endOf(step) < lead.seconds; step++) {
      ends.push(clip.endOf(step));
    }
  }
  ends.sort((a, b) => a - b);
  return ends.filter((end, i) => i === ends.length - 1 || ends[i + 1] - end > SAME_TIME);
}

/** A whole image of the size of the wearer's sheet is a sheet too, with the same layout. */
function cutLike(wearer: Frame, worn: Frame): Frame {
  const [own, other] = [wearer.image.pixels, worn.image.pixels];
  const isSheet = own && own.width === other?.width && own.height === other.height;
  return isSheet && wearer.options.rect && !worn.options.rect
    ? new Frame(worn.image, wearer.options)
    : worn;
}
