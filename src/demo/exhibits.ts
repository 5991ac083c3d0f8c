import type { DrawMode, Files, Rect, Scene, Turn } from 'dimetric';
import { rectAroundEntities } from './framing.js';
import { animateStrollers } from './strollers.js';
import { animateVillagers } from './villagers.js';

/** A scene that the demo can show. */
export interface Exhibit {
  /** Its name in the page's address. A dropped map has none, and goes by its title. */
  name?: string;
  title: string;
  story: string;
  file: string;
  /** Where a dropped map's files come from. */
  files?: Files;
  /** The mode that draws it exactly. Default `zbuffer`. */
  rightMode?: DrawMode;
  /** The part of screen space to show at first. Default all of it. */
  frame?: (scene: Scene, turn: Turn) => Rect;
  /** Whether the slider from noon to night lights it. */
  hasDaylight?: boolean;
  /** Sets its people going, and returns a function that lets time pass. */
  animate?: (scene: Scene) => (seconds: number) => void;
}

export const VILLAGE: Exhibit = {
  name: 'village',
  title: 'Village',
  story:
    'Every house, tree and figure is a flat picture, yet light and shadows fall in the world. Drag to pan, and scroll to zoom.',
  file: 'assets/village-night.json',
  frame: rectAroundEntities,
  hasDaylight: true,
  animate: animateVillagers,
};

const PAINTED: Exhibit = {
  name: 'painted',
  title: 'Painted village',
  story: 'The same village with no lights and no depth maps: each picture has only a box.',
  file: 'assets/village.json',
  frame: rectAroundEntities,
  animate: animateVillagers,
};

const GARDEN: Exhibit = {
  name: 'garden',
  title: 'Baked garden',
  story:
    'Each thing is one flat picture with a depth map, baked from a model. So people pass through the arch, and under the trees.',
  file: 'assets/garden/garden.json',
  animate: animateStrollers,
};

export const WORLDS: Exhibit[] = [VILLAGE, PAINTED, GARDEN];

const failure = (name: string, title: string, story: string): Exhibit => ({
  name,
  title,
  story,
  file: `assets/gallery/${name}.json`,
});

export const FAILURES: Exhibit[] = [
  failure(
    'long-wall',
    'Long wall',
    'The wall is behind the farmer and in front of the guard. No single sort key gives both.',
  ),
  failure(
    'crate',
    'Unit on a crate',
    "On the back half of the lid, the hero's feet are farther away than the crate's, so the crate is painted over him.",
  ),
  failure(
    'cycle',
    'Three-box cycle',
    'Red is behind green, green is behind blue, and blue is behind red. No order of whole boxes is right.',
  ),
  failure(
    'bridge',
    'Bridge',
    'The deck has to be painted after the witch under it, and before the guard on it.',
  ),
  {
    ...failure(
      'glass',
      'Stacked glass',
      'A z-buffer cannot order translucent things, so zbuffer blends them as tuple does. Here exact and topological are right.',
    ),
    rightMode: 'topological',
  },
];
