import type { Device } from './device.js';
import { Table } from './table.js';

export const EXTRA_WORDS = 16;

/** Four more texels for each record, which hold its polygon or its material. None has both. */
export function extrasTable(device: Device): Table {
  return new Table(device, (words) => `more than ${words / EXTRA_WORDS} things are in view`);
}

/** For a record to hold, so that it changes when its extras do. */
export function hashOfExtras(words: Int32Array, start: number, end: number): number {
  let hash = 0;
  for (let i = start; i < end; i++) {
    hash = Math.imul(hash ^ words[i], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
