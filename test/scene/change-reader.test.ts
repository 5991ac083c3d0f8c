import { expect, test } from 'vitest';
import { ChangeLog, DRAWN, SLOPE, SOLID } from '../../src/scene/changes/change-log.js';
import { ChangeReader } from '../../src/scene/changes/change-reader.js';

test('a run joins the changes of one subject that lie side by side, and no others', () => {
  const log = new ChangeLog();
  const reader = new ChangeReader(log, DRAWN);
  const [land, roads] = [{ name: 'land' }, { name: 'roads' }];
  log.add(DRAWN, land, 0, 0);
  log.add(SOLID, roads, 50, 50);
  log.add(DRAWN | SLOPE, land, 1, 1);
  log.add(DRAWN, land, -1, 0);
  log.add(DRAWN, land, 3, 0);
  log.add(DRAWN, roads, 4, 0);
  const runs = [];
  while (reader.nextRun()) {
    const { subject, what, minX, minY, maxX, maxY } = reader;
    runs.push([subject, what, minX, minY, maxX, maxY]);
  }
  expect(runs).toEqual([
    [land, DRAWN | SLOPE, -1, 0, 1, 1],
    [land, DRAWN, 3, 0, 3, 0],
    [roads, DRAWN, 4, 0, 4, 0],
  ]);
});
