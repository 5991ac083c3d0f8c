import { listArt, type Scene } from 'dimetric';
import { bestMatch, catalogOf, extentOf, type Brush, type Role } from './catalog.js';

/** What each role's tool can use. */
const ACCEPTS: Record<Role, readonly Role[]> = {
  ground: ['ground', 'floor'],
  thing: ['thing', 'stairs', 'floor', 'wall', 'door', 'window', 'roof'],
  wall: ['wall'],
  floor: ['floor'],
  door: ['door'],
  window: ['window'],
  stairs: ['stairs'],
  roof: ['roof', 'floor'],
};

const FIRST_CHOICES: [Role, string][] = [
  ['wall', 'kit/timber-wall'],
  ['ground', 'kit/patch/path'],
  ['thing', 'kit/oak'],
  ['floor', 'kit/plank-floor'],
  ['roof', 'kit/tile-roof'],
  ['stairs', 'kit/wooden-stairs'],
];
/** Of a wall that has no art to say. */
const PLAIN_STOREY = 3;

/** The art that can be used, and which of it each tool has in hand. */
export class Palette {
  brushes: readonly Brush[] = [];
  private readonly chosen = new Map<Role, string>();
  /** The names that each import brought. Its undo takes the atlas out of the file, but leaves them loaded. */
  private readonly imports = new Map<string, string[]>();

  /** @internal */
  constructor(private readonly scene: Scene) {
    this.refresh();
    this.takeUp(this.brushes[0].group);
  }

  /** How high the chosen wall is, in levels. */
  get storey(): number {
    const { image } = this.get('wall')!;
    return (image && extentOf(this.scene.art.getShape(image))?.[2]) || PLAIN_STOREY;
  }

  /** With `all`, ground may be any art, as on a layer of tiles that stand up. */
  offer(role: Role, all = false): Brush[] {
    const order = role === 'ground' && all ? ['ground', ...ACCEPTS.thing] : ACCEPTS[role];
    const brushes = order.flatMap((one) => this.brushes.filter((brush) => brush.role === one));
    return role === 'ground' ? brushes.filter(({ image }) => image !== null) : brushes;
  }

  get(role: Role): Brush | undefined {
    const id = this.chosen.get(role);
    return this.brushes.find((brush) => brush.id === id) ?? this.offer(role, true)[0];
  }

  /** Takes a brush by its id. A wall brings the door and the window that suit it. */
  choose(role: Role, id: string): void {
    const brush = this.brushes.find((one) => one.id === id);
    if (!brush) throw new Error(`the palette has no ${JSON.stringify(id)}`);
    if (role === 'wall' && this.get('wall')?.group !== brush.group) {
      for (const other of ['floor', 'stairs', 'roof'] as const) this.match(other, brush);
    }
    this.chosen.set(role, id);
    if (role === 'wall') for (const other of ['door', 'window'] as const) this.match(other, brush);
  }

  /** @internal */
  refresh(): void {
    const { atlases } = listArt(this.scene);
    const undone = [...this.imports].filter(([atlas]) => !atlases.includes(atlas));
    this.brushes = catalogOf(this.scene, new Set(undone.flatMap(([, names]) => names)));
  }

  /** @internal The new art is put in each tool's hand. */
  noteImport(atlas: string, names: string[]): void {
    if (names.length > 0) this.imports.set(atlas, names);
    this.refresh();
    const own = new Set(this.imports.get(atlas));
    const first = this.brushes.find(({ image }) => own.has(image ?? ''));
    if (first) this.takeUp(first.group);
  }

  /** Chooses from one pack, wherever that has something to offer. */
  private takeUp(group: string): void {
    for (const role of ['wall', 'ground', 'thing'] as const) {
      const own = this.offer(role).filter((brush) => brush.group === group);
      const best = bestMatch(own, role === 'ground' ? this.get('wall') : undefined);
      if (!best) continue;
      this.choose(role, best.id);
      if (role !== 'wall') continue;
      for (const other of ['floor', 'stairs', 'roof'] as const) this.match(other, best);
    }
    if (group !== 'kit') return;
    for (const [role, id] of FIRST_CHOICES) {
      if (this.brushes.some((brush) => brush.id === id)) this.choose(role, id);
    }
  }

  private match(role: Role, like: Brush): void {
    const pack = this.offer(role).filter(({ group }) => group === like.group);
    const own = pack.filter((brush) => brush.role === role);
    // A door is drawn shut, and has other art for when it is open.
    const shut = own.filter(({ label }) => label.endsWith('closed'));
    const plain = this.offer(role).filter(({ image }) => image === null);
    const best = bestMatch([shut, own, pack, plain].find(({ length }) => length > 0) ?? [], like);
    if (best) this.chosen.set(role, best.id);
  }
}
