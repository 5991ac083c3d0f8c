import { IntList } from '../../math/lists.js';

/**
 * The slots to which one kind of thing has lately happened. Each reader keeps its own place, so the
 * scene needs no list of readers. One that has fallen behind is told of every slot.
 */
export class SlotLog {
  /** How many entries were ever added. */
  end = 0;
  /** The entries before this one are not known. */
  private start = 0;
  private slots = new Int32Array(0);

  add(slot: number): void {
    this.slots[this.end++ & (this.slots.length - 1)] = slot;
  }

  addAll(): void {
    this.start = ++this.end;
  }

  /** `length` is a power of two. */
  resize(length: number): void {
    this.slots = new Int32Array(length);
    this.addAll();
  }

  /** How many entries follow a place, or `Infinity` if they are not all known. */
  countSince(place: number): number {
    const count = this.end - place;
    return place < this.start || count > this.slots.length ? Infinity : count;
  }

  at(place: number): number {
    return this.slots[place & (this.slots.length - 1)];
  }
}

/** The numbers from 0 up, for every reader that has fallen behind. */
const all = new IntList();

/** One reader's place in a log. */
export class SlotReader {
  /** After `read`, the slots. Some may come twice. They are only lent. */
  slots: Int32Array = all.data;
  private readonly log: SlotLog;
  private readonly recent = new IntList();
  private place = 0;

  constructor(log: SlotLog) {
    this.log = log;
  }

  /** At most how many slots `read` would give. */
  get backlog(): number {
    return this.log.countSince(this.place);
  }

  /** Catches up, in a scene that has so many slots. Gives the length of `slots`. */
  read(slotCount: number): number {
    const { log, recent, place } = this;
    const count = Math.min(this.backlog, slotCount);
    this.skip();
    if (count === slotCount) {
      while (all.length < slotCount) all.push(all.length);
      this.slots = all.data;
    } else {
      const slots = (this.slots = recent.reset(count, 0));
      for (let i = 0; i < count; i++) slots[i] = log.at(place + i);
    }
    return count;
  }

  skip(): void {
    this.place = this.log.end;
  }
}
