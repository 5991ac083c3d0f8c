import FlatQueue from 'flatqueue';

export interface Cell {
  x: number;
  y: number;
}

/** A square grid by rows: 1 is a wall. */
export type Walls = number[][];

export function forEachStep(
  walls: Walls,
  { x, y }: Cell,
  visit: (next: Cell, cost: number) => void,
): void {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const open = walls[y + dy]?.[x + dx] === 0 && !walls[y][x + dx] && !walls[y + dy][x];
      if (open && (dx || dy)) visit({ x: x + dx, y: y + dy }, dx && dy ? Math.SQRT2 : 1);
    }
  }
}

/** The least cost between two cells, by Dijkstra's method: the judge of every library. */
export function leastCost(walls: Walls, from: Cell, to: Cell): number {
  const costs = walls.map((row) => new Float64Array(row.length).fill(Infinity));
  const queue = new FlatQueue<Cell>();
  costs[from.y][from.x] = 0;
  for (let cell: Cell | undefined = from; cell; cell = queue.pop()) {
    const soFar = costs[cell.y][cell.x];
    if (cell.x === to.x && cell.y === to.y) return soFar;
    forEachStep(walls, cell, (next, cost) => {
      if (soFar + cost >= costs[next.y][next.x]) return;
      costs[next.y][next.x] = soFar + cost;
      queue.push(next, soFar + cost);
    });
  }
  return Infinity;
}

/** The cost of walking `path`, or infinity if it takes a forbidden step or misses an end. */
export function walkingCost(walls: Walls, path: Cell[], from: Cell, to: Cell): number {
  const same = (a: Cell | undefined, b: Cell): boolean => a?.x === b.x && a.y === b.y;
  let total = same(path[0], from) && same(path.at(-1), to) ? 0 : Infinity;
  for (let i = 1; i < path.length; i++) {
    let step = Infinity;
    forEachStep(walls, path[i - 1], (next, cost) => same(next, path[i]) && (step = cost));
    total += step;
  }
  return total;
}
