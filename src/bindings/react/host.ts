import { type Context, createContext, useContext } from 'react';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { Attachment } from '../../view/attachment.js';
import type { Labels } from '../../view/dom/labels.js';
import type { IsoView } from '../../view/iso-view.js';

/** One entity, or a list of them. */
interface Glider {
  readonly moving: boolean;
  advance(seconds: number): void;
}

/** @internal The entities that are on their way to a new position. */
export class Glides implements Attachment {
  private readonly gliders = new Set<Glider>();

  constructor(private readonly wake: (glides: Glides) => void) {}

  get moving(): boolean {
    return this.gliders.size > 0;
  }

  add(glider: Glider): void {
    this.gliders.add(glider);
    this.wake(this);
  }

  advance(seconds: number): void {
    for (const glider of this.gliders) {
      glider.advance(seconds);
      if (!glider.moving) this.gliders.delete(glider);
    }
  }

  clear(): void {
    this.gliders.clear();
  }
}

/** @internal What the components inside a canvas, a stage or an entity are part of. */
export interface Host {
  scene: Scene;
  glides: Glides;
  /** A stage of react-three-fiber has neither. */
  view?: IsoView;
  labels?: Labels;
  parent?: Entity;
}

/** @internal `null` on a server, and until the scene is there. */
export const HostContext: Context<Host | null | undefined> = createContext<Host | null | undefined>(
  undefined,
);

/** @internal */
export function useHost(user: string): Host | null {
  const host = useContext(HostContext);
  if (host === undefined) throw new Error(`${user} must be inside an <IsoCanvas> or an <IsoStage>`);
  return host;
}

/** @internal React shows a hidden tree again from its leaves up, before their parents are back. */
export function isLive(host: Host | null): host is Host {
  return host !== null && (!host.parent || host.scene.get(host.parent.id) === host.parent);
}

/** The view of the `<IsoCanvas>` around a component; `null` until it has its scene. */
export function useIsoView(): IsoView | null {
  return useHost('useIsoView')?.view ?? null;
}

/** The scene of the `<IsoCanvas>` or `<IsoStage>` around a component; `null` until it is there. */
export function useIsoScene(): Scene | null {
  return useHost('useIsoScene')?.scene ?? null;
}
