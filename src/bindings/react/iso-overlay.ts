import { useLayoutEffect, useRef } from 'react';
import { checkChoice } from '../../math/checks.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { Overlay, OverlayCells, OverlayStyle } from '../../view/overlays/overlay.js';
import { Overlays } from '../../view/overlays/overlays.js';
import { useHost } from './host.js';
import { useSame } from './values.js';

export interface IsoOverlayProps extends Loose<OverlayStyle> {
  /** The method of `Overlays` that draws it. Default `cells`. */
  kind?: 'cells' | 'border' | 'route' | 'grid';
  /** A grid takes none. A new list draws it again. */
  cells?: OverlayCells;
}

const NO_CELLS: OverlayCells = [];

/** Marks on some cells, for as long as the component is mounted. */
export function IsoOverlay({ kind = 'cells', cells = NO_CELLS, ...rest }: IsoOverlayProps): null {
  const host = useHost('<IsoOverlay>');
  const style = useSame(rest);
  const overlay = useRef<Overlay>(null);
  checkChoice('kind', kind, ['cells', 'border', 'route', 'grid']);
  if (host && !host.view) throw new Error('<IsoOverlay> must be inside an <IsoCanvas>');

  useLayoutEffect(() => {
    if (!host?.view) return;
    const overlays = new Overlays(host.view);
    if (kind === 'grid') overlays.grid(style);
    else overlay.current = overlays[kind]([], style);
    return () => {
      overlay.current = null;
      overlays.clear();
      host.view?.detach(overlays);
    };
  }, [host, kind, style]);
  useLayoutEffect(() => void overlay.current?.set(cells), [host, kind, style, cells]);
  return null;
}
