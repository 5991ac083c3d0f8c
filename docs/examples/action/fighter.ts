import { addBar, addText, facingOf, onAnimationFrame, playOnce } from 'dimetric';
import type { Bar, Entity, EntityText, Mover } from 'dimetric';

export interface Kind {
  /** The start of its art's names. */
  name: string;
  health: number;
  speed: number;
  /** How far its weapon reaches, in cells. */
  reach: number;
  color: string;
}

/** The frame of an attack on which the weapon lands. */
const BLOW = 3;
/** Seconds for which a wound shows. */
const STING = 0.5;

/** Somebody who walks, strikes and bleeds: the hero, or a goblin. */
export class Fighter {
  readonly entity: Entity;
  health: number;
  private readonly bar: Bar;
  private readonly wound: EntityText;
  private sinceHurt = STING;

  constructor(
    readonly mover: Mover,
    private readonly kind: Kind,
    onBlow: (fighter: Fighter) => void,
  ) {
    const { name, health, speed, color } = kind;
    this.entity = mover.entity;
    this.health = health;
    this.bar = addBar(this.entity, { color, size: [20, 2] });
    this.wound = addText(this.entity, '', { color: '#ffe066' });
    mover.set({ speed, images: { idle: `${name}-idle-{facing}`, walk: `${name}-walk-{facing}` } });
    onAnimationFrame(this.entity, BLOW, () => this.isStriking && onBlow(this));
  }

  get isStriking(): boolean {
    return this.entity.animationOnce;
  }

  /** Dead, and faded away. */
  get isGone(): boolean {
    return this.health === 0 && this.sinceHurt === STING;
  }

  distanceTo({ x, y, z }: Entity): number {
    const { entity } = this;
    return Math.abs(z - entity.z) > 1.5 ? Infinity : Math.hypot(x - entity.x, y - entity.y);
  }

  reaches(target: Entity): boolean {
    return this.distanceTo(target) <= this.kind.reach;
  }

  /** Turns to a target, if there is one, and swings. The blow lands later, so it can be dodged. */
  strike(target?: Entity): void {
    const { entity, mover } = this;
    if (this.isStriking || this.health === 0) return;
    if (target) mover.facing = facingOf(target.x - entity.x, target.y - entity.y, 8, mover.facing);
    void playOnce(entity, `${this.kind.name}-attack-${mover.facing}`);
  }

  /** A negative `damage` heals. */
  hurt(damage: number): void {
    if (this.health === 0) return;
    this.health = Math.min(this.kind.health, Math.max(0, this.health - damage));
    this.bar.value = this.health / this.kind.health;
    const isWound = damage > 0;
    this.wound.set({ text: isWound ? `-${damage}` : '♥', color: isWound ? '#ffe066' : '#ff7090' });
    this.sinceHurt = 0;
    if (this.health === 0) this.mover.stop();
  }

  update(seconds: number): void {
    if (this.sinceHurt === STING) return;
    this.sinceHurt = Math.min(STING, this.sinceHurt + seconds);
    const left = 1 - this.sinceHurt / STING;
    this.wound.set({ opacity: Math.min(1, 3 * left), offset: [0, Math.round(12 * left) - 18] });
    this.entity.flash = left > 0.75 ? '#ffffffc0' : null;
    if (this.health === 0) this.entity.opacity = left;
  }
}
