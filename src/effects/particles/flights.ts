import { LIMITS } from '../../math/checks.js';
import { withRoom } from '../../math/grow.js';
import type { Point3 } from '../../math/shapes.js';
import type { EmitterSettings } from './settings.js';

const [X, Y, Z, VELOCITY, GRAVITY, BORN, LIFE, FIELDS] = [0, 1, 2, 3, 6, 7, 8, 9];

/** The particles that live. Each follows from its birth alone, so the frame rate changes nothing. */
export class Flights {
  count = 0;
  /** After `follow`: where each is, and the share of its life that it has had. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  z = new Float64Array(0);
  ages = new Float64Array(0);
  private births = new Float64Array(0);
  private readonly ball = new Float64Array(3);

  constructor(private state: number) {}

  /** Adds one that was born at `time`, if it still lives `now` and there is room. */
  launch(from: Point3, time: number, settings: EmitterSettings, now: number): void {
    const { ball } = this;
    const { life, velocity, spread, radius } = settings;
    const at = this.count * FIELDS;
    const births = (this.births = withRoom(this.births, at + FIELDS));
    this.pickInBall();
    births[at + X] = from.x + ball[0] * radius[0];
    births[at + Y] = from.y + ball[1] * radius[1];
    births[at + Z] = from.z + ball[2] * radius[2];
    this.pickInBall();
    for (let axis = 0; axis < 3; axis++) {
      births[at + VELOCITY + axis] = velocity[axis] + ball[axis] * spread[axis];
    }
    births[at + GRAVITY] = settings.gravity;
    births[at + BORN] = time;
    births[at + LIFE] =
      typeof life === 'number' ? life : life[0] + (life[1] - life[0]) * this.random();
    if (this.count < settings.max && now - time < births[at + LIFE]) this.count++;
  }

  /** Forgets those that do not live at this time. The last takes the place of each. */
  prune(time: number): void {
    const { births } = this;
    for (let at = (this.count - 1) * FIELDS; at >= 0; at -= FIELDS) {
      const age = time - births[at + BORN];
      if (age >= 0 && age < births[at + LIFE]) continue;
      const last = --this.count * FIELDS;
      births.copyWithin(at, last, last + FIELDS);
    }
  }

  /** Works out the first `count` of each array, which is made `length` long. */
  follow(time: number, length: number): void {
    if (this.x.length !== length) {
      [this.x, this.y, this.z, this.ages] = [0, 1, 2, 3].map(() => new Float64Array(length));
    }
    const { births, x, y, z, ages } = this;
    for (let i = 0, at = 0; i < this.count; i++, at += FIELDS) {
      const age = time - births[at + BORN];
      const rising = births[at + VELOCITY + Z] - (births[at + GRAVITY] * age) / 2;
      x[i] = within(births[at + X] + births[at + VELOCITY + X] * age, LIMITS.coordinate);
      y[i] = within(births[at + Y] + births[at + VELOCITY + Y] * age, LIMITS.coordinate);
      z[i] = within(births[at + Z] + rising * age, LIMITS.height);
      ages[i] = age / births[at + LIFE];
    }
  }

  private pickInBall(): void {
    const { ball } = this;
    do for (let axis = 0; axis < 3; axis++) ball[axis] = 2 * this.random() - 1;
    while (ball[0] * ball[0] + ball[1] * ball[1] + ball[2] * ball[2] > 1);
  }

  /** A counter, scrambled. */
  private random(): number {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}

function within(value: number, limit: number): number {
  return value > limit ? limit : value < -limit ? -limit : value;
}
