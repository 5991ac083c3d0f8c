import { noise } from '../random.js';
import type { BenchScene } from '../scenes.js';
import { ACTORS, GROUND, PROPS, SOFT_ACTORS, TILE_HEIGHT, TILE_WIDTH } from './atlas.js';
import type { AtlasFrame } from './atlas.js';
import { Looks } from './looks.js';

/** Frames after which the camera and every actor are back where they began. */
export const LAP = 1000;
const CAMERA_CIRCLE = 600;
const STROLL = 1.5;
const EDIT_REACH = 32;
/** For each actor: the x and y of the middle of its stroll, and of where it starts from there. */
const STROLL_FIELDS = 4;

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

function planStrolls({ size, crowd, props = 0, actors = 0 }: BenchScene): Float32Array {
  const strolls = new Float32Array(STROLL_FIELDS * actors);
  for (let i = props, at = 0; i < props + actors; i++, at += STROLL_FIELDS) {
    const [a, b] = [noise(i, -2) - 0.5, noise(i, -3) - 0.5];
    const angle = 2 * Math.PI * noise(i, -4);
    // A crowd fills a rectangle of the screen, and the others a square of the grid.
    strolls[at] = size / 2 + (crowd ? 16 * (b + a) : a * (size - 4 * STROLL));
    strolls[at + 1] = size / 2 + (crowd ? 16 * (b - a) : b * (size - 4 * STROLL));
    strolls[at + 2] = STROLL * Math.cos(angle);
    strolls[at + 3] = STROLL * Math.sin(angle);
  }
  return strolls;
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
  readonly looks: Looks;
  /** The least zoom, which is the only one unless the scene zooms. */
  readonly leastZoom: number;
  zoom: number;
  /** The screen point in the middle of the canvas. */
  readonly center = { x: 0, y: 0 };
  /** The screen area that the canvas shows. */
  readonly view: Edges = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly strolls: Float32Array;
  /** A hill's height is the sum of a wave along x and one along y. */
  private readonly waves: Float64Array[];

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
    this.leastZoom = scene.overview ? width / (size * TILE_WIDTH) : 1;
    this.zoom = this.leastZoom;
    this.looks = new Looks(scene, (thing) => this.frameOf(thing));
    this.strolls = planStrolls(scene);
    this.waves = [
      Float64Array.from({ length: size + 1 }, (_, x) => 1.5 * Math.sin(x / 5)),
      Float64Array.from({ length: size + 1 }, (_, y) => 1.5 * Math.cos(y / 7)),
    ];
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
    const actors = this.scene.crowd === 'soft' ? SOFT_ACTORS : ACTORS;
    const frames = thing < this.firstActor ? PROPS : actors;
    return frames[thing % frames.length];
  }

  heightAt(x: number, y: number): number {
    if (!this.scene.hills) return 0;
    return Math.round(3 + this.waves[0][Math.floor(x)] + this.waves[1][Math.floor(y)]);
  }

  advance(frame: number): void {
    const turn = (2 * Math.PI * frame) / LAP;
    this.moveCamera(frame, turn);
    this.moveActors(turn);
    this.looks.advance(frame);
    const corner = this.scene.size / 2 - EDIT_REACH;
    for (let i = 0; i < this.edits.length; i += 3) {
      this.edits[i] = corner + noise(i, frame) * 2 * EDIT_REACH;
      this.edits[i + 1] = corner + noise(i + 1, frame) * 2 * EDIT_REACH;
      this.edits[i + 2] = noise(i + 2, frame) * GROUND.length;
    }
  }

  private moveCamera(frame: number, turn: number): void {
    const { size, sprint, crowd, zooms } = this.scene;
    if (zooms) this.zoom = 1.5 + 0.5 * Math.sin(4 * turn);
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

  /** This is kept cheap, since the main thread's measure subtracts it, and its noise stays behind. */
  private moveActors(turn: number): void {
    const { x, y, z, strolls, firstActor } = this;
    const cos = Math.cos(4 * turn);
    const sin = Math.sin(4 * turn);
    for (let i = firstActor, at = 0; i < x.length; i++, at += STROLL_FIELDS) {
      x[i] = strolls[at] + cos * strolls[at + 2] - sin * strolls[at + 3];
      y[i] = strolls[at + 1] + sin * strolls[at + 2] + cos * strolls[at + 3];
    }
    if (!this.scene.hills) return;
    for (let i = firstActor; i < x.length; i++) z[i] = this.heightAt(x[i], y[i]);
  }
}
