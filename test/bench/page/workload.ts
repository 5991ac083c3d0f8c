import { noise } from '../random.js';
import type { BenchScene } from '../scenes.js';
import { ACTORS, GROUND, PROPS, SOFT_ACTORS, TILE_HEIGHT, TILE_WIDTH } from './atlas.js';
import type { AtlasFrame } from './atlas.js';

/** Frames after which the camera and every actor are back where they began. */
export const LAP = 1000;
const CAMERA_CIRCLE = 600;
const STROLL = 1.5;
const EDIT_REACH = 32;

export const UNIT_Z = TILE_HEIGHT / 2;

export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function screenX(x: number, y: number): number {
  return ((x - y) * TILE_WIDTH) / 2;
}

export function screenY(x: number, y: number): number {
  return ((x + y) * TILE_HEIGHT) / 2;
}

/** What a game would decide each frame. It is the same for every engine, and is not timed. */
export class Workload {
  /** The feet of the props, then of the actors, in grid units. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly firstActor: number;
  /** This frame's changes to the ground: x, y and kind of each. */
  readonly edits: Int32Array;
  readonly zoom: number;
  /** The screen point in the middle of the canvas. */
  readonly center = { x: 0, y: 0 };
  /** The screen area that the canvas shows. */
  readonly view: Edges = { left: 0, top: 0, right: 0, bottom: 0 };

  constructor(
    readonly scene: BenchScene,
    readonly width: number,
    readonly height: number,
  ) {
    const { size, props = 0, actors = 0, editsPerFrame = 0 } = scene;
    this.firstActor = props;
    this.x = new Float64Array(props + actors);
    this.y = new Float64Array(props + actors);
    this.z = new Float64Array(props + actors);
    this.edits = new Int32Array(3 * editsPerFrame);
    this.zoom = scene.overview ? width / (size * TILE_WIDTH) : 1;
    for (let i = 0; i < props; i++) {
      this.x[i] = Math.floor(noise(i, -2) * size) + 0.5;
      this.y[i] = Math.floor(noise(i, -3) * size) + 0.5;
      this.z[i] = this.heightAt(this.x[i], this.y[i]);
    }
    this.advance(0);
  }

  groundKind(x: number, y: number): number {
    return Math.floor(noise(x, y) * GROUND.length);
  }

  frameOf(thing: number): AtlasFrame {
    const actors = this.scene.crowd ? SOFT_ACTORS : ACTORS;
    const frames = thing < this.firstActor ? PROPS : actors;
    return frames[thing % frames.length];
  }

  heightAt(x: number, y: number): number {
    if (!this.scene.hills) return 0;
    return Math.round(3 + 1.5 * Math.sin(Math.floor(x) / 5) + 1.5 * Math.cos(Math.floor(y) / 7));
  }

  advance(frame: number): void {
    const turn = (2 * Math.PI * frame) / LAP;
    this.moveCamera(frame, turn);
    this.moveActors(turn);
    const corner = this.scene.size / 2 - EDIT_REACH;
    for (let i = 0; i < this.edits.length; i += 3) {
      this.edits[i] = corner + noise(i, frame) * 2 * EDIT_REACH;
      this.edits[i + 1] = corner + noise(i + 1, frame) * 2 * EDIT_REACH;
      this.edits[i + 2] = noise(i + 2, frame) * GROUND.length;
    }
  }

  private moveCamera(frame: number, turn: number): void {
    const { size, sprint, crowd } = this.scene;
    const radius = crowd ? 40 : CAMERA_CIRCLE;
    const x = sprint ? sprint * frame - (size * TILE_WIDTH) / 4 : radius * Math.sin(turn);
    const y = sprint ? 0 : (radius / 2) * Math.cos(turn);
    this.center.x = Math.round(x);
    this.center.y = Math.round(screenY(size / 2, size / 2) + y);
    const { view, center, width, height, zoom } = this;
    view.left = center.x - width / 2 / zoom;
    view.top = center.y - height / 2 / zoom;
    view.right = view.left + width / zoom;
    view.bottom = view.top + height / zoom;
  }

  private moveActors(turn: number): void {
    const { size, crowd } = this.scene;
    for (let i = this.firstActor; i < this.x.length; i++) {
      const [a, b] = [noise(i, -2) - 0.5, noise(i, -3) - 0.5];
      const angle = 4 * turn + 2 * Math.PI * noise(i, -4);
      // A crowd fills a rectangle of the screen, and the others a square of the grid.
      const x = crowd ? 16 * (b + a) : a * (size - 4 * STROLL);
      const y = crowd ? 16 * (b - a) : b * (size - 4 * STROLL);
      this.x[i] = size / 2 + x + STROLL * Math.cos(angle);
      this.y[i] = size / 2 + y + STROLL * Math.sin(angle);
      this.z[i] = this.heightAt(this.x[i], this.y[i]);
    }
  }
}
