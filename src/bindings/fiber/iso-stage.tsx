import { type ThreeEvent, useFrame, useStore, useThree } from '@react-three/fiber';
import { type ReactNode, type Ref, useImperativeHandle, useLayoutEffect, useState } from 'react';
import type { Files } from '../../formats/files.js';
import type { PointLike } from '../../math/points.js';
import type { Hit } from '../../geometry/picking/hit.js';
import { isHandler } from '../react/events.js';
import { HostContext } from '../react/host.js';
import { useLastingEffect, useLatest, useLatestFiles, usePoint, useSame } from '../react/values.js';
import type { IsoCameraOptions, IsoWorld, IsoWorldOptions } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import { Stage } from './stage.js';

/** An event of react-three-fiber, with what was seen under the pointer. */
export type IsoStageEvent<Native = PointerEvent> = ThreeEvent<Native> & { hit: Hit };

export type IsoStageHandlers = {
  [Name in 'Click' | 'DoubleClick' | 'ContextMenu' as `on${Name}`]?: (
    event: IsoStageEvent<MouseEvent>,
  ) => void;
} & {
  [
    Name in
      'Down' | 'Up' | 'Move' | 'Over' | 'Out' | 'Enter' | 'Leave' | 'Cancel' as `onPointer${Name}`
  ]?: (event: IsoStageEvent) => void;
} & {
  onWheel?: (event: IsoStageEvent<WheelEvent>) => void;
  onPointerMissed?: (event: MouseEvent) => void;
};

export interface IsoStageProps
  extends
    IsoWorldOptions,
    Pick<IsoCameraOptions, 'pitch' | 'depthMargin' | 'turn'>,
    IsoStageHandlers {
  scene: Scene;
  /** The camera follows these when they change. By default the scene is fitted. */
  zoom?: number;
  center?: PointLike;
  /** Stops the scene's clock and the glides. */
  paused?: boolean;
  /** Reads art in place of `fetch`. */
  files?: Files;
  /** Art that the scene names could not be loaded. Default `reportError`. */
  onError?: (event: { error: Error }) => void;
  children?: ReactNode;
  ref?: Ref<IsoWorld | null>;
}

/** An `IsoWorld` in a `<Canvas>` of react-three-fiber, with an `IsoCamera` as the default camera. */
export function IsoStage(props: IsoStageProps): ReactNode {
  const {
    scene,
    mode,
    turn = 0,
    zoom,
    center,
    paused = false,
    onError,
    files: givenFiles,
    children,
    ref,
    ...rest
  } = props;
  const entries = Object.entries(rest);
  const options = useSame(Object.fromEntries(entries.filter(([prop]) => !isHandler(prop))));
  const handlers = Object.fromEntries(entries.filter(([prop]) => isHandler(prop)));
  const files = useLatestFiles(givenFiles);
  const store = useStore();
  const { width, height } = useThree(({ size }) => size);
  const pixelRatio = useThree(({ viewport }) => viewport.dpr);
  const report = useLatest(onError ?? (({ error }: { error: Error }) => reportError(error)));
  const middle = usePoint('center', center);
  const [stage, setStage] = useState<Stage | null>(null);

  useLastingEffect(() => {
    const made = new Stage(
      scene,
      { ...options, files },
      {
        wake: () => store.getState().invalidate(),
        failed: (error) => report.current({ error }),
      },
    );
    setStage(made);
    return () => made.dispose();
  }, [store, scene, options, files]);
  useLayoutEffect(() => {
    if (!stage) return;
    const { camera: before, set } = store.getState();
    set({ camera: Object.assign(stage.camera, { manual: true }) });
    return () => set({ camera: before });
  }, [store, stage]);

  useLayoutEffect(
    () => stage?.resize(width, height, pixelRatio),
    [stage, width, height, pixelRatio],
  );
  useLastingEffect(() => stage?.frame(zoom, middle), [stage, zoom, middle]);
  useLayoutEffect(() => stage?.turnTo(turn, middle?.z), [stage, turn]);
  useLayoutEffect(() => {
    if (stage) stage.world.mode = mode ?? 'zbuffer';
  }, [stage, mode, paused]);
  useFrame((_, delta) => stage?.advance(delta, paused));
  useImperativeHandle<IsoWorld | null, IsoWorld | null>(ref, () => stage?.world ?? null, [stage]);

  return (
    <HostContext value={stage}>
      {stage && <primitive key={stage.world.uuid} object={stage.world} {...handlers} />}
      {children}
    </HostContext>
  );
}
