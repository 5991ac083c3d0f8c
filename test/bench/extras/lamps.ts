import { addLight, setLighting } from 'dimetric/core';
import { AMBIENT, LAMP_COLOR, LAMP_LEVEL, Lamps } from '../page/lamps.js';
import type { Extra } from './extra.js';

export const extra: Extra = ({ scene, things, workload }) => {
  // Cards cast nothing under a point light, so a scene with shadows needs some boxes.
  for (let i = 0; workload.scene.boxes && i < workload.firstActor; i += 4)
    things[i].size = [0.5, 0.5];
  if (!workload.scene.lamps) return;
  const { radius, shadows = false } = workload.scene.lamps;
  const lamps = new Lamps(workload.scene);
  const { x, y } = lamps;
  setLighting(scene, { ambient: AMBIENT });
  const lights = Array.from(x, (_, i) =>
    addLight(scene, { position: [x[i], y[i], LAMP_LEVEL], color: LAMP_COLOR, radius, shadows }),
  );
  return () => {
    lamps.step();
    for (let i = lamps.firstMoving; i < lights.length; i++) lights[i].moveTo(x[i], y[i]);
  };
};
