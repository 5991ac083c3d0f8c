import { decodeImage } from './decode.js';
import { drawPart, faultsOf } from './draw.js';
import { measureTexts } from './measure.js';
import { pickPoints } from './pick.js';
import { announceImages, openScene, receiveBytes } from './receive.js';

/** What Node can call in the headless page. Each is given the stage and one request. */
export const calls = {
  announceImages,
  receiveBytes,
  openScene,
  drawPart,
  faultsOf,
  measureTexts,
  pickPoints,
  decodeImage,
};

export type Calls = typeof calls;
