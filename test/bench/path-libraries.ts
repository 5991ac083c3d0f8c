import { parseScene, Pathfinder } from 'dimetric/core';
import EasyStar from 'easystarjs';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import PF from 'pathfinding';
import { forEachStep, type Cell, type Walls } from './path-grid.js';

/** Prepares a grid, and gives its search. All are set to 8 neighbours and no corner cutting. */
export type PathLibrary = (walls: Walls) => (from: Cell, to: Cell) => Cell[] | undefined;

export const PATH_LIBRARIES: Record<string, PathLibrary> = {
  dimetric(walls) {
    const heights = walls.map((row) => row.map(() => 0));
    const blocked = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [[x, y]] : [])));
    const paths = new Pathfinder(parseScene({ version: 1, terrain: { heights, blocked } }));
    return (from, to) => paths.findPath(from, to)?.cells;
  },

  easystarjs(walls) {
    const finder = new EasyStar.js();
    finder.setGrid(walls);
    finder.setAcceptableTiles([0]);
    finder.enableDiagonals();
    finder.disableCornerCutting();
    finder.enableSync();
    return (from, to) => {
      let found: Cell[] | undefined;
      finder.findPath(from.x, from.y, to.x, to.y, (path) => (found = path));
      finder.calculate();
      return found;
    };
  },

  pathfinding(walls) {
    const grid = new PF.Grid(walls);
    const diagonalMovement = PF.DiagonalMovement.OnlyWhenNoObstacles;
    const finder = new PF.AStarFinder({ diagonalMovement });
    // A search spoils its grid, so the manual says to search a clone.
    return (from, to) =>
      finder
        .findPath(from.x, from.y, to.x, to.y, grid.clone())
        .map(([x, y]: number[]) => ({ x, y }));
  },

  'ngraph.path'(walls) {
    const graph = createGraph<Cell, number>();
    const id = ({ x, y }: Cell): number => y * walls.length + x;
    const open = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : [{ x, y }])));
    for (const cell of open) graph.addNode(id(cell), cell);
    for (const cell of open) {
      forEachStep(walls, cell, (next, cost) => {
        if (id(next) > id(cell)) graph.addLink(id(cell), id(next), cost);
      });
    }
    const finder = ngraphPath.nba(graph, {
      distance: (_from, _to, link) => link.data,
      heuristic({ data: a }, { data: b }) {
        const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
        return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
      },
    });
    return (from, to) =>
      finder
        .find(id(from), id(to))
        .map((node) => node.data)
        .reverse();
  },
};
