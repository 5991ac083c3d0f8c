import type { RawShaderMaterial } from 'three';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Origin } from './origin.js';

/** What an extension sees of `Records`. */
export interface RecordWords {
  readonly words: Uint32Array;
  readonly origin: Origin;
}

/** Code that was loaded on demand, and adds to the records and the shaders of pieces. */
export interface Extension {
  /** Its own bits of a variant. */
  readonly variant: number;
  /** Called when a piece's record has been written at a word. */
  write(records: RecordWords, at: number, piece: Piece): void;
  /** Called when a pass has changed its variant. */
  dress(material: RawShaderMaterial, records: RecordWords): void;
}
