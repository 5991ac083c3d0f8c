import { addLight, setLighting, type Light, type Point3, type Sun } from 'dimetric';
import { DAYLIGHT } from '../daylight.js';
import { snapTo } from '../grid.js';
import { INK } from '../sketch.js';
import { isLight } from '../things.js';
import type { Workspace } from '../workspace.js';
import { NO_LAND, surfaceUnder } from './aim.js';
import { drawLamps, drawThings, lampUnder, selectionHandles } from './handles.js';
import { dragSelection, selectionKey } from './select.js';
import { GLYPHS, type Action, type Mode, type Pointer, type Tool } from './tool.js';

/** Where a new lamp hangs, as a share of a storey. */
const LAMP_HEIGHT = 1 / 2;
/** The sun stays this far above the horizon, where shadows still have an end. */
const LOWEST_SUN = 0.15;

export function lightTool(work: Workspace): Tool {
  const timesOfDay = (): Action[] => {
    const { scene } = work;
    const times = Object.entries(DAYLIGHT).map(([label, { background, lighting }]): Action => ({
      label,
      isOn: scene.lighting?.ambient === lighting.ambient,
      run: () =>
        work.edit(() => {
          setLighting(scene, lighting);
          Object.assign(scene, { background, shade: false });
        }),
    }));
    // Without a sun, only painted shade shows the slopes.
    const unlit = (): boolean =>
      work.edit(() => {
        setLighting(scene, null);
        scene.shade = true;
      });
    return [...times, { label: 'Unlit', isOn: scene.lighting === null, run: unlit }];
  };

  const planLamp = ({ viewport }: Pointer): { floor: Point3; at: Point3 } | null => {
    const spot = surfaceUnder(work, viewport);
    if (!spot) return null;
    const floor = { x: snapTo(spot.x, 0.25), y: snapTo(spot.y, 0.25), z: spot.z };
    return { floor, at: { ...floor, z: snapTo(spot.z + LAMP_HEIGHT * work.palette.storey, 0.25) } };
  };

  /** The lamp under the pointer, or the one that hangs over the floor there. */
  const lampAt = (pointer: Pointer): Light | undefined => {
    const { at } = planLamp(pointer) ?? {};
    const isThere = ({ x, y, z }: Light): boolean =>
      !!at && Math.hypot(x - at.x, y - at.y, z - at.z) < 0.3;
    return lampUnder(work, pointer) ?? [...work.scene.lights.values()].find(isThere);
  };

  const lamp: Mode = {
    id: 'lamp',
    hint: 'Click a floor to hang a lamp over it, or drag a lamp. They show best at night.',
    actions: timesOfDay,
    enter: () => work.select([...work.selection].filter(isLight)),
    handles: () => selectionHandles(work),
    key: (key, isDown, shift) => selectionKey(work, key, isDown, shift),
    hover: (pointer) =>
      pointer && !lampUnder(work, pointer) && work.need(planLamp(pointer), NO_LAND),
    draw(sketch, pointer) {
      drawThings(work, sketch, [...work.selection], INK.chosen);
      drawLamps(work, sketch, true);
      const plan = pointer && !lampAt(pointer) && planLamp(pointer);
      if (!plan) return;
      sketch.line([plan.floor, plan.at], INK.plain, true);
      sketch.knob(sketch.at(plan.at), INK.plain, GLYPHS.lamp);
    },
    press(start) {
      const look = { color: '#ffb868', intensity: 1.8, radius: 6, shadows: true };
      const light =
        lampAt(start) ??
        addLight(work.scene, { ...look, position: work.need(planLamp(start), NO_LAND).at });
      work.select([light]);
      return dragSelection(work, start, light.z);
    },
  };

  /** The sky as seen from above, laid on the ground in the middle of the view. */
  const dial = (): { middle: Point3; radius: number } => {
    const { camera } = work.view;
    const pixels = Math.min(0.35 * camera.width, 0.6 * camera.height);
    const radius = (pixels * Math.SQRT2) / (work.scene.projection.tileWidth * camera.zoom);
    return { middle: camera.viewportToGrid([camera.width / 2, camera.height / 2]), radius };
  };
  const aimSun = (pointer: Pointer): void => {
    const { middle, radius } = dial();
    const to = pointer.at(0);
    const [dx, dy] = [(to.x - middle.x) / radius, (to.y - middle.y) / radius];
    const shrink = Math.min(1, Math.sqrt(1 - LOWEST_SUN ** 2) / Math.hypot(dx, dy));
    const [x, y] = [dx * shrink, dy * shrink];
    const toward = [x, y, Math.sqrt(1 - x * x - y * y)].map((part) => Number(part.toFixed(2)));
    const lighting = work.scene.lighting ?? DAYLIGHT.Day.lighting;
    const sun = { ...(lighting.sun ?? DAYLIGHT.Day.lighting.sun), toward } as unknown as Sun;
    setLighting(work.scene, { ...lighting, sun });
  };
  const sun: Mode = {
    id: 'sun',
    hint: 'Drag the sun: overhead in the middle, and low at the rim.',
    actions: timesOfDay,
    enter: () => work.select([]),
    draw(sketch) {
      const { middle, radius } = dial();
      sketch.ring(middle, radius, INK.light);
      const { toward } = work.scene.lighting?.sun ?? {};
      if (!toward) return;
      const reach = radius / Math.hypot(...toward);
      const at = { x: middle.x + toward[0] * reach, y: middle.y + toward[1] * reach, z: 0 };
      sketch.line([middle, at], INK.light);
      sketch.knob(sketch.at(at), INK.light, GLYPHS.sun);
    },
    press(start) {
      aimSun(start);
      return { move: aimSun };
    },
  };

  return { id: 'light', key: 'I', modes: [lamp, sun] };
}
