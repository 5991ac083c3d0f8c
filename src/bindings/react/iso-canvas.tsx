import {
  type CSSProperties,
  type ReactNode,
  type Ref,
  useImperativeHandle,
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
import { forwardEvents, isHandler, type IsoCanvasHandlers, useViewEvents } from './events.js';
import { Glides, type Host, HostContext } from './host.js';
import { useLastingEffect, useLatestFiles, usePoint, useSame } from './values.js';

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

const FILL: CSSProperties = {
  position: 'absolute',
  inset: 0,
  width: '100%',
  height: '100%',
  outlineOffset: -2,
};

/** A ratio would also work out the width from a height, or from a limit to it. */
function boxStyle(style: CSSProperties = {}): CSSProperties {
  const height = style.height ?? style.blockSize ?? 'auto';
  const maxHeight = style.maxHeight ?? style.maxBlockSize;
  // A share of a parent that has no height is no height, so the ratio is still needed.
  const hasHeight = height !== 'auto' && !String(height).includes('%');
  const needsWidth = !hasHeight && (height !== 'auto' || maxHeight !== undefined);
  return {
    position: 'relative',
    overflow: 'clip',
    ...(!hasHeight && { aspectRatio: '16 / 9' }),
    ...(needsWidth && { width: '100%' }),
    ...style,
  };
}

/** An `IsoView` as a component. Its children lie over the canvas, and can add to its scene. */
export function IsoCanvas(props: IsoCanvasProps): ReactNode {
  const { id, className, style, children, ref, ...settings } = props;
  const { scene, src, tiled, entities, glide, zoom, center, passes, ...others } = settings;
  const { mode, antialias, turn, controls, label, paused, pickOptions, files, ...rest } = others;
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useView(
    canvas,
    Object.fromEntries(Object.entries(rest).filter(([prop]) => !isHandler(prop))),
    useLatestFiles(files),
  );
  useImperativeHandle<IsoView | null, IsoView | null>(ref, () => view, [view]);

  useSetting(view, mode, (view) => (view.mode = mode ?? 'zbuffer'));
  useSetting(view, antialias, (view) => (view.antialias = antialias));
  useSetting(view, passes, (view) => (view.passes = passes));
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
  // The scene was fitted before it had these entities. A camera that has moved since is left alone.
  useLastingEffect(() => {
    let isShown = true;
    shown?.rig.refit();
    // Entities inside others come a render later.
    queueMicrotask(() => isShown && shown?.rig.refit());
    return () => void (isShown = false);
  }, [host, Boolean(entities?.length)]);
  useLastingEffect(() => {
    if (zoom !== undefined) shown?.rig.startAtZoom(zoom);
  }, [host, zoom]);
  useLastingEffect(() => {
    if (middle) shown?.rig.centerOn(middle);
  }, [host, middle]);

  return (
    <div id={id} className={className} style={boxStyle(style)}>
      {/* A canvas keeps its first kind of context, and sharing needs another. */}
      <canvas ref={canvas} key={String(props.shared)} style={FILL} />
      {/* First, so that an id which leaves the list is free for a child to take. */}
      <ListedEntities host={host} entities={entities} glide={glide} />
      <HostContext value={host}>{children}</HostContext>
    </div>
  );
}

/** A view cannot change these options, so a change makes a new one. */
function useView(
  canvas: { current: HTMLCanvasElement | null },
  options: IsoViewOptions,
  files: IsoViewOptions['files'],
): IsoView | null {
  const [view, setView] = useState<IsoView | null>(null);
  const same = useSame(options);
  useLastingEffect(() => {
    const made = new IsoView(canvas.current!, { ...same, files });
    new CellCursor(made);
    forwardEvents(made);
    setView(made);
    return () => made.dispose();
  }, [same, files]);
  return view;
}

function useSetting(view: IsoView | null, value: unknown, apply: (view: IsoView) => unknown): void {
  useLastingEffect(() => {
    if (view) apply(view);
  }, [view, value]);
}

function useShownScene(
  view: IsoView | null,
  { scene, src, tiled }: Pick<IsoCanvasProps, 'scene' | 'src' | 'tiled'>,
): Host | null {
  const [host, setHost] = useState<Host | null>(null);
  const [url, rules] = [useSame(src), useSame(tiled)];
  // A new view goes on with the scene that was loaded or made for these props, and so with its edits.
  const own = useMemo((): { scene?: Scene } => ({ scene }), [scene, url, rules]);
  useLastingEffect(() => {
    if (!view) return;
    const show = (): void => {
      if (!scene) own.scene = view.scene;
      const glides = new Glides((moving) => view.attach(moving));
      setHost({ view, scene: view.scene, labels: new Labels(view), glides });
    };
    // A load that fails is shown on the canvas, and fires `error`.
    if (!own.scene && url) void view.load(url, { tiled: rules });
    else {
      view.scene = own.scene ?? new Scene();
      show();
    }
    return view.on('load', show);
  }, [view, own]);
  return host?.view === view ? host : null;
}

function ListedEntities({
  host,
  entities,
  glide,
}: Pick<IsoCanvasProps, 'entities' | 'glide'> & { host: Host | null }): null {
  const sync = useMemo(() => host && new EntitySync(host.scene), [host]);
  useLastingEffect(() => () => sync?.sync([]), [sync]);
  useLastingEffect(() => {
    sync?.sync(entities ?? [], { glide });
    if (sync?.moving) host?.glides.add(sync);
  }, [sync, entities]);
  return null;
}
