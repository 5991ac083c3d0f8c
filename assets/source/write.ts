// Paints the demo's art and writes it, with the village, into assets/. Run it with `npm run art`.
import { writeOutput } from './sheet.js';
import { makeVillage } from './village.js';

await writeOutput(makeVillage(), new URL('../', import.meta.url));
