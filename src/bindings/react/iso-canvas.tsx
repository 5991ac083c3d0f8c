import {
  type CSSProperties,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Loose } from '../../scene/fields/kinds.js';
import type { TiledOptions } from '../../formats/tiled/public-types.js';
import type { PointLike } from '../../math/points.js';
import type { PickOptions } from '../../geometry/picking/options.js';
import { Scene } from '../../scene/scene.js';
import { Labels } from '../../view/dom/labels.js';
import { type EntityState, EntitySync } from '../../view/entity-sync.js';
import { CellCursor } from '../../view/input/cell-cursor.js';
import { IsoView } from '../../view/iso-view.js';
import type { IsoViewOptions } from '../../view/options.js';
import { forwardToEntities, isHandler, type IsoCanvasHandlers, useViewEvents } from './events.js';
import { Glides, type Host, HostContext } from './host.js';
import { usePoint, useSame } from './values.js';

export interface IsoCanvasProps extends Omit<IsoViewOptions, 'center'>, IsoCanvasHandlers {
  /** The camera goes there when it changes. */
  center?: PointLike;
  /** Options for the Tiled map that `src` names. */
  tiled?: TiledOptions;
  /** A list that the scene's entities are kept in step with, as by `syncEntities`. */
  entities?: readonly Loose<EntityState>[];
  /** Seconds over which `entities` move to their new positions. */
  glide?: number;
  paused?: boolean;
  pickOptions?: PickOptions;
  id?: string;
  className?: string;
  /** Without a height, it is 16:9. */
  style?: CSSProperties;
  children?: ReactNode;
  ref?: Ref<IsoView | null>;
}

const BOX: CSSProperties = { position: 'relative', aspectRatio: '16 / 9', overflow: 'clip' };
const FILL: CSSProperties = {
  position: 'absolute',
  inset: 0,
  width: '100%',
  height: '100%',
  outlineOffset: -2,
};

/** An `IsoView` as a component. Its children lie over the canvas, and can add to its scene. */
export function IsoCanvas(props: IsoCanvasProps): ReactNode {
  const { id, className, style, children, ref, ...settings } = props;
  const { scene, src, tiled, entities, glide, zoom, center, ...others } = settings;
  const { mode, turn, controls, label, paused, pickOptions, ...rest } = others;
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useView(
    canvas,
    Object.fromEntries(Object.entries(rest).filter(([prop]) => !isHandler(prop))),
  );
  useImperativeHandle<IsoView | null, IsoView | null>(ref, () => view, [view]);

  useSetting(view, mode, (view) => (view.mode = mode ?? 'zbuffer'));
  useSetting(view, turn, (view) => (view.turn = turn ?? 0));
  useSetting(view, paused, (view) => (view.paused = paused ?? false));
  useSetting(view, pickOptions, (view) => (view.pickOptions = pickOptions ?? {}));
  useSetting(view, label, (view) => (view.canvas.ariaLabel = label ?? 'Isometric map'));
  useSetting(view, useSame(controls), (view) => {
    view.controls.set({ gestures: 'auto' });
    view.controls.set(true);
    view.controls.set(controls ?? true);
  });

  const host = useShownScene(view, { scene, src, tiled });
  // After the scene's own listener, so that a handler of `load` comes second.
  useViewEvents(view, props);
  const shown = host?.view ?? null;
  const middle = usePoint('center', center);
  useLayoutEffect(() => {
    if (zoom !== undefined) shown?.rig.startAtZoom(zoom);
  }, [host, zoom]);
  useLayoutEffect(() => {
    if (middle) shown?.rig.centerOn(middle);
  }, [host, middle]);
  useEntities(host, entities, glide);

  return (
    <div id={id} className={className} style={{ ...BOX, ...style }}>
      {/* A canvas keeps its first kind of context, and sharing needs another. */}
      <canvas ref={canvas} key={String(props.shared)} style={FILL} />
      <HostContext value={host}>{children}</HostContext>
    </div>
  );
}

/** A view cannot change these options, so a change makes a new one. */
function useView(
  canvas: { current: HTMLCanvasElement | null },
  options: IsoViewOptions,
): IsoView | null {
  const [view, setView] = useState<IsoView | null>(null);
  const same = useSame(options);
  useLayoutEffect(() => {
    const made = new IsoView(canvas.current!, same);
    new CellCursor(made);
    forwardToEntities(made);
    setView(made);
    return () => made.dispose();
  }, [same]);
  return view;
}

function useSetting(view: IsoView | null, value: unknown, apply: (view: IsoView) => unknown): void {
  useLayoutEffect(() => {
    if (view) apply(view);
  }, [view, value]);
}

function useShownScene(
  view: IsoView | null,
  { scene, src, tiled }: Pick<IsoCanvasProps, 'scene' | 'src' | 'tiled'>,
): Host | null {
  const [host, setHost] = useState<Host | null>(null);
  const [url, rules] = [useSame(src), useSame(tiled)];
  useLayoutEffect(() => {
    if (!view) return;
    const show = (): void => {
      const glides = new Glides((moving) => view.attach(moving));
      setHost({ view, scene: view.scene, labels: new Labels(view), glides });
    };
    // A load that fails is shown on the canvas, and fires `error`.
    if (!scene && url) void view.load(url, { tiled: rules });
    else {
      view.scene = scene ?? new Scene();
      show();
    }
    return view.on('load', show);
  }, [view, scene, url, rules]);
  return host?.view === view ? host : null;
}

function useEntities(
  host: Host | null,
  entities: IsoCanvasProps['entities'],
  glide?: number,
): void {
  const sync = useMemo(() => host && new EntitySync(host.scene), [host]);
  useLayoutEffect(() => () => sync?.sync([]), [sync]);
  useLayoutEffect(() => {
    sync?.sync(entities ?? [], { glide });
    if (sync?.moving) host?.glides.add(sync);
  }, [sync, entities]);
}
