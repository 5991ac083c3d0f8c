import { compareModes as ownCompareModes } from '../reference/compare/compare-modes.js';
import { tileBoxes as ownTileBoxes } from '../geometry/picking/boxes.js';
import { pickRect as ownPickRect } from '../geometry/picking/pick-rect.js';
import { pick as ownPick } from '../geometry/picking/pick.js';
import { pickAll as ownPickAll } from '../geometry/picking/pick.js';
import { renderReference as ownRenderReference } from '../reference/render-reference.js';
import { useAllCode } from './all-code.js';

useAllCode();

/** @function */
export const compareModes = ownCompareModes;
/** @function */
export const tileBoxes = ownTileBoxes;
/** @function */
export const pickRect = ownPickRect;
/** @function */
export const pick = ownPick;
/** @function */
export const pickAll = ownPickAll;
/** @function */
export const renderReference = ownRenderReference;
