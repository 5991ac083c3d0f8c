import type { Pixels } from '../../scene/art/stamp.js';
import { READS_AT_ONCE, type Files } from '../files.js';

/**
 * Reads each file once, and a few at a time. So a file can be asked for early, and its result, or
 * its error, waits for the reader that needs it.
 */
export class EarlyFiles implements Files {
  private readonly bytes = new Map<string, Promise<Uint8Array>>();
  private readonly images = new Map<string, Promise<Pixels>>();
  /** Each lets one read begin. */
  private readonly waiting: (() => void)[] = [];
  private nextWaiting = 0;
  private running = 0;
  private isStopped = false;

  constructor(private readonly files: Files) {}

  read(path: string): Promise<Uint8Array> {
    return this.once(this.bytes, path, () => this.files.read(path));
  }

  readImage(path: string): Promise<Pixels> {
    return this.once(this.images, path, () => this.files.readImage(path));
  }

  /** Begins no more reads. Call it when nothing will ask for their results. */
  stop(): void {
    this.isStopped = true;
  }

  private once<T>(
    reads: Map<string, Promise<T>>,
    path: string,
    read: () => Promise<T>,
  ): Promise<T> {
    let result = reads.get(path);
    if (result === undefined) {
      result = this.inTurn(read);
      // Nothing may be waiting for it yet, and then its failure must not count as unhandled.
      result.catch(() => {});
      reads.set(path, result);
    }
    return result;
  }

  private async inTurn<T>(read: () => Promise<T>): Promise<T> {
    await new Promise<void>((begin) => {
      this.waiting.push(begin);
      this.beginNext();
    });
    try {
      return await read();
    } finally {
      this.running--;
      this.beginNext();
    }
  }

  private beginNext(): void {
    const isFull = this.running === READS_AT_ONCE;
    if (this.isStopped || isFull || this.nextWaiting === this.waiting.length) return;
    this.running++;
    this.waiting[this.nextWaiting++]();
  }
}
