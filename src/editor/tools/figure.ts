import type { EntityOptions } from 'dimetric';
import { hasKit, KIT } from '../art/kit.js';
import type { Workspace } from '../workspace.js';

/** The storey that our figure is drawn for, in levels. */
const KIT_STOREY = 3;
/** A figure's height as a share of a storey. It passes under a door's lintel. */
const HEIGHT = 0.7;

/** A figure to try the level with, of a height that suits the chosen wall. */
export function figureOptions({ scene, palette }: Workspace): EntityOptions {
  const size = [0.3, 0.3, HEIGHT * palette.storey] as const;
  const common = { transient: true, pickable: false, silhouette: '#ffe066a0', size };
  if (!hasKit(scene)) return { ...common, color: '#ff6b4a' };
  const image = KIT.figure.idle.replace('{facing}', 's');
  return { ...common, image, scale: Math.min(1, palette.storey / KIT_STOREY) };
}
