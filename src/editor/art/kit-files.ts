// Fetched only when a level is given the kit. `npm run art` paints these.
import groundJson from './kit/ground.json?raw';
import ground from './kit/ground.png?inline';
import depth from './kit/things.depth.png?inline';
import thingsJson from './kit/things.json?raw';
import normal from './kit/things.normal.png?inline';
import things from './kit/things.png?inline';

export const ATLASES: Record<string, string> = {
  'ground.json': groundJson,
  'things.json': thingsJson,
};

/** As `data:` URLs. */
export const IMAGES: Record<string, string> = {
  'ground.png': ground,
  'things.png': things,
  'things.depth.png': depth,
  'things.normal.png': normal,
};
