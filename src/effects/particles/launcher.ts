import type { Point3 } from '../../math/shapes.js';
import { BORN, FIELDS, GRAVITY, LIFE, tickAt, VELOCITY } from '../../scene/particles/swarm.js';
import { X, Y, Z } from '../../scene/particles/swarm.js';
import type { Swarm } from '../../scene/particles/swarm.js';
import type { EmitterSettings } from './settings.js';

const birth = new Float64Array(FIELDS);
const ball: Point3 = { x: 0, y: 0, z: 0 };
/** The dice are a counter that rises by this. */
const STEP = 0x9e3779b9 | 0;

/** Throws the dice for the births of a swarm. */
export class Launcher {
  private readonly swarm: Swarm;
  /** A field would be boxed, once it passed 31 bits. */
  private readonly state: Int32Array;

  constructor(swarm: Swarm, seed: number) {
    this.swarm = swarm;
    this.state = Int32Array.of(Math.imul(seed, 0x2c1b3c6d));
  }

  /** Adds one that was born at `time`, if it lives at the swarm's tick. */
  launch(from: Point3, time: number, settings: EmitterSettings): void {
    const { life, velocity, spread, radius, gravity } = settings;
    this.pickInBall();
    birth[X] = from.x + ball.x * radius[0];
    birth[Y] = from.y + ball.y * radius[1];
    birth[Z] = from.z + ball.z * radius[2];
    this.pickInBall();
    birth[VELOCITY + X] = velocity[0] + ball.x * spread[0];
    birth[VELOCITY + Y] = velocity[1] + ball.y * spread[1];
    birth[VELOCITY + Z] = velocity[2] + ball.z * spread[2];
    birth[GRAVITY] = gravity;
    birth[BORN] = tickAt(time);
    if (typeof life === 'number') birth[LIFE] = Math.max(tickAt(life), 1);
    else {
      const share = scramble((this.state[0] += STEP)) / 2 ** 32 + 0.5;
      birth[LIFE] = Math.max(tickAt(life[0] + (life[1] - life[0]) * share), 1);
    }
    this.swarm.add(birth);
  }

  private pickInBall(): void {
    let state = this.state[0];
    let x: number, y: number, z: number;
    do {
      x = scramble((state = (state + STEP) | 0)) / 2 ** 31;
      y = scramble((state = (state + STEP) | 0)) / 2 ** 31;
      z = scramble((state = (state + STEP) | 0)) / 2 ** 31;
    } while (x * x + y * y + z * z > 1);
    this.state[0] = state;
    ball.x = x;
    ball.y = y;
    ball.z = z;
  }
}

/** Makes a count a random number from −2³¹ up to 2³¹. */
function scramble(count: number): number {
  let bits = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16) ^ (1 << 31);
}
