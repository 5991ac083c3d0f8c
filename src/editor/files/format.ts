import { serializeScene, type Scene } from 'dimetric';

/**
 * A scene's file, with a line for each thing and each row of cells, so that a small change is a small
 * diff. `others` are keys that take the place of the scene's.
 */
export function formatLevel(scene: Scene, others: object = {}): string {
  // The art is found from the level's own folder, wherever that comes to be.
  return `${format({ ...serializeScene(scene), savedFrom: undefined, ...others }, '', true)}\n`;
}

function format(value: unknown, indent: string, isOpen: boolean): string {
  if (!isOpen || typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  if (entries.length === 0) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = entries.map(([key, item]) => {
    const opens = indent === '' ? key !== 'projection' : hasRows(key, item);
    return `${inner}${isList ? '' : `${JSON.stringify(key)}: `}${format(item, inner, opens)}`;
  });
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

/** A grid or a list of cells, or a layer or a patch that has one. */
function hasRows(key: string, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return key === 'patches' || Array.isArray(value[0]);
  return ['tiles', 'heights', 'patches'].some((grid) => grid in value);
}
