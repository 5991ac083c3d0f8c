/** What pictures' names say of how they belong together. */

/** A name of some art, and the pictures that it shows one after another. */
export interface Clip {
  name: string;
  frames: string[];
}

/** Clips whose names differ only in a direction, clockwise. */
export interface NamedViews {
  name: string;
  views: Clip[];
}

const SEPARATOR = /[-_. @/]/;
const POINTS = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'];
const SIDE = '(?:north|south)[-_ ]?(?:east|west)|north|south|east|west|[ns][ew]|[nesw]';
/** The last word that is a point of the compass, with the separator before it. */
const DIRECTION = new RegExp(`(?:^|[-_. @/(]+)(${SIDE})\\)?(?=$|[-_. @/\\d])`, 'gi');
const NUMBER = /^(.*?)([-_. @/(]*)(\d+)\)?$/s;
const ACTION = /walk|run|idle|attack|jump|die|death|hit|cast|anim|frame/i;

/** Gathers pictures whose names end in consecutive numbers. Any other is a clip of one frame. */
export function numberedRuns(names: readonly string[]): Clip[] {
  const runs = new Map<string, { name: string; frames: [number, string][] }>();
  const clips: Clip[] = [];
  for (const name of names) {
    const [, stem, separator, digits] = NUMBER.exec(name) ?? [];
    if (!stem) {
      clips.push({ name, frames: [name] });
      continue;
    }
    const key = `${stem.toLowerCase()}\n${separator}`;
    if (!runs.has(key)) runs.set(key, { name: stem, frames: [] });
    runs.get(key)!.frames.push([Number(digits), name]);
  }
  for (const { name, frames } of runs.values()) {
    const numbers = frames.sort(([a], [b]) => a - b).map(([number]) => number);
    const stepsBy = (step: number): boolean =>
      numbers.every((one, i) => one === numbers[0] + i * step);
    const run = { name, frames: frames.map(([, frame]) => frame) };
    const isRun = numbers.length > 1 && (stepsBy(1) || (numbers.length === 4 && stepsBy(90)));
    clips.push(...(isRun ? [run] : singlesOf(run)));
  }
  return clips;
}

export function singlesOf({ frames }: Clip): Clip[] {
  return frames.map((name) => ({ name, frames: [name] }));
}

/** Whether the names of four numbered pictures show them to be views, show them not to be, or leave it open. */
export function namesSayViews({ name, frames }: Clip): boolean | undefined {
  if (frames.length !== 4) return false;
  if (/@\d$/.test(frames[0]) || /(270|315|360)\)?$/.test(frames[3])) return true;
  return ACTION.test(name) || directionOf(name) ? false : undefined;
}

export function loneViews(clips: readonly Clip[]): NamedViews[] {
  return clips.map((clip) => ({ name: clip.name, views: [clip] }));
}

/** Gathers clips by the points of the compass in their names. Eight give two sets. */
export function compassSets(clips: readonly Clip[]): NamedViews[] {
  const groups = new Map<string, { name: string; points: (Clip | undefined)[] }>();
  const sets: NamedViews[] = [];
  for (const clip of clips) {
    const found = directionOf(clip.name);
    const key = found?.rest.toLowerCase() ?? '';
    if (found && !groups.has(key)) groups.set(key, { name: found.rest, points: [] });
    const points = groups.get(key)?.points;
    if (found && points && !points[found.point]) points[found.point] = clip;
    else sets.push({ name: clip.name, views: [clip] });
  }
  for (const { name, points } of groups.values()) {
    const [straight, diagonal] = [0, 1].map((first) =>
      [0, 2, 4, 6].flatMap((point) => points[first + point] ?? []),
    );
    if (straight.length > 0) sets.push({ name, views: straight });
    if (diagonal.length > 0) {
      sets.push({ name: straight.length > 0 ? `${name}-diagonal` : name, views: diagonal });
    }
  }
  return sets;
}

function directionOf(name: string): { point: number; rest: string } | null {
  const [, stem, turn] = /^(.+)@([0-3])$/s.exec(name) ?? [];
  if (stem) return { point: 2 * Number(turn), rest: stem };
  const match = [...name.matchAll(DIRECTION)].at(-1);
  if (!match) return null;
  const [before, after] = [name.slice(0, match.index), name.slice(match.index + match[0].length)];
  const rest = before === '' && SEPARATOR.test(after.charAt(0)) ? after.slice(1) : before + after;
  const letters = match[1].toLowerCase().replace(/orth|outh|ast|est|[-_ ]/g, '');
  return rest === '' ? null : { point: POINTS.indexOf(letters), rest };
}
