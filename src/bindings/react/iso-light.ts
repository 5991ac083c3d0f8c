import { type Ref, useId, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Loose } from '../../scene/fields/kinds.js';
import { addLight, type Light, type LightSettings } from '../../scene/light/light.js';
import { type LightingOptions, setLighting } from '../../scene/light/lighting.js';
import type { PointLike } from '../../math/points.js';
import { isLive, useHost } from './host.js';
import { placeIn, usePoint, useSame } from './values.js';

export interface IsoLightProps extends Loose<Partial<LightSettings>> {
  /** Unique among the scene's lights. Generated if absent. */
  id?: string;
  /** Inside an entity it is measured from the feet, and is one level above them by default. */
  position?: PointLike;
  ref?: Ref<Light | null>;
}

/** A point light that is in the scene for as long as the component is mounted. */
export function IsoLight({ id: givenId, position, ref, ...rest }: IsoLightProps): null {
  // Not one of the scene's own, which a patch from elsewhere may ask for.
  const generated = useId();
  const id = givenId ?? generated;
  const host = useHost('<IsoLight>');
  const at = usePoint('position', position);
  const settings = useSame(rest);
  const light = useRef<Light>(null);

  useLayoutEffect(() => {
    if (!isLive(host)) return;
    const made = (light.current = addLight(host.scene, { id, parent: host.parent }));
    made.isTransient = true;
    return () => {
      light.current = null;
      made.remove();
    };
  }, [host, id]);
  useLayoutEffect(() => {
    const usual = { x: 0, y: 0, z: host?.parent ? 1 : 0 };
    light.current?.set({ position: placeIn(host?.parent, at ?? usual) });
  }, [host, id, at]);
  useLayoutEffect(() => {
    const made = light.current?.set(settings);
    return () =>
      void made?.set(Object.fromEntries(Object.keys(settings).map((key) => [key, undefined])));
  }, [host, id, settings]);
  useImperativeHandle<Light | null, Light | null>(ref, () => light.current, [host, id]);
  return null;
}

/** The scene's ambient light and sun, for as long as the component is mounted. */
export function IsoLighting(props: LightingOptions): null {
  const scene = useHost('<IsoLighting>')?.scene;
  const options = useSame(props);
  useLayoutEffect(() => {
    if (!scene) return;
    const before = scene.lighting;
    setLighting(scene, options);
    return () => setLighting(scene, before);
  }, [scene, options]);
  return null;
}
