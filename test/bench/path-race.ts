import { Pathfinder, Scene, type Path } from 'dimetric/core';
import { PathGraph } from './path-graph.js';
import { PATH_MAPS } from './path-maps.js';
import { plainAStar } from './path-peer.js';
import { noise } from './random.js';
import { mean, round } from './stats.js';

const QUERIES = 1000;
/** The peer has no state, and takes too long for them all, so it gets one in so many. */
const PEER_SHARE = 16;
const DOORS = 10;

const SIDES = { rooms: 768, caves: 768, coasts: 768, hills: 512 };

export interface RaceRow {
  map: keyof typeof PATH_MAPS;
  side: number;
  /** Filling the scene. */
  setUpMs: number;
  /** Means over all queries, the first included. */
  queryMs: number;
  peerMs: number;
  /** The peer's time for all queries, divided by ours with set-up. */
  lead: number;
  /** The mean for a query just after a cell in its way was shut, or opened again. */
  afterEditMs: number;
  /** Each path that was checked is legal and as cheap as the peer's, and that as Dijkstra's. */
  optimal: boolean;
}

/** The CPU time of some work. */
export function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Pairs of floors anywhere in the part of the map that most can reach. */
export function queriesOn(graph: PathGraph, count: number): [number, number][] {
  const floors = [...graph.levels.keys()].filter((node) => graph.levels[node] >= 0);
  const any = (nodes: number[], i: number) => nodes[Math.floor(noise(i, -7) * nodes.length)];
  for (let i = 0; ; i++) {
    const costs = graph.costsFrom(any(floors, -i));
    const joined = floors.filter((node) => costs[node] < Infinity);
    if (2 * joined.length < floors.length && i < 8) continue;
    return Array.from({ length: count }, (_, k) => [any(joined, 2 * k), any(joined, 2 * k + 1)]);
  }
}

export function race(name: RaceRow['map'], side: number, seed = 1): RaceRow {
  const map = PATH_MAPS[name](side, seed);
  const graph = new PathGraph(map);
  const queries = queriesOn(graph, QUERIES);
  const ends = queries.map((pair) => pair.map((node) => graph.cellOf(node)));
  // The peer's share is spread evenly from the shortest to the longest.
  const span = (i: number) => Math.hypot(ends[i][0].x - ends[i][1].x, ends[i][0].y - ends[i][1].y);
  const bySpan = [...queries.keys()].sort((a, b) => span(a) - span(b));
  const sample = new Set(bySpan.filter((_, place) => place % PEER_SHARE === PEER_SHARE / 2));

  const fill = map.prepare();
  const scene = new Scene();
  const setUpMs = cpuMs(() => fill(scene));
  const paths = new Pathfinder(scene);
  const peer = plainAStar(graph);
  for (const i of bySpan.slice(100, 110)) peer(...queries[i]);
  const peerTimes: number[] = [];
  let [total, optimal] = [0, true];
  const isSame = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;
  for (const [i, [from, to]] of ends.entries()) {
    let path = null as Path | null;
    total += cpuMs(() => (path = paths.findPath(from, to)));
    if (!sample.has(i)) continue;
    let cells = [from];
    peerTimes.push(cpuMs(() => (cells = peer(...queries[i]))));
    const least = graph.walkingCost(cells);
    optimal &&= path !== null && isSame(path.cost, least);
    optimal &&= isSame(graph.walkingCost(path!.cells), least);
    if (peerTimes.length > 2) continue;
    optimal &&= isSame(graph.costsFrom(queries[i][0])[queries[i][1]], least);
  }

  const afterEdits = ends.slice(0, DOORS).flatMap(([from, to]) => {
    const { cells } = paths.findPath(from, to)!;
    const door = cells[cells.length >> 1];
    const wasBlocked = scene.terrain.get(door.x, door.y).blocked;
    return [true, wasBlocked].map((blocked) => {
      scene.terrain.set(door.x, door.y, { blocked });
      return cpuMs(() => paths.findPath(from, to));
    });
  });
  return {
    map: name,
    side,
    setUpMs: round(setUpMs),
    queryMs: round(total / QUERIES),
    peerMs: round(mean(peerTimes)),
    lead: round((QUERIES * mean(peerTimes)) / (setUpMs + total)),
    afterEditMs: round(mean(afterEdits)),
    optimal,
  };
}

export function measureRaces(): RaceRow[] {
  return Object.entries(SIDES).map(([name, side]) => race(name as RaceRow['map'], side));
}
