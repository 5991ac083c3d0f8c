import { compareModes, describeThing, type ComparedPair, type IsoView } from 'dimetric';
import { byId, element } from './dom.js';

const LISTED_PAIRS = 3;
const SETTLING_MS = 250;
/** The reference runs on this thread, and takes about a second for this much of a map. */
const MAX_ART_PIXELS = 4e6;

const panel = byId('faults');
let timer = 0;

export function hideFaults(note = ''): void {
  clearTimeout(timer);
  panel.textContent = note;
}

/** Once the view has come to rest, lists the things that its mode draws in the wrong order. */
export function listFaultsSoon(view: IsoView): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => listFaults(view), SETTLING_MS);
}

function listFaults({ scene, camera, mode }: IsoView): void {
  const { zoom, turn } = camera;
  const view = camera.getView();
  const drawn = scene.bounds(turn) ?? view;
  if (Math.min(view.width, drawn.width) * Math.min(view.height, drawn.height) > MAX_ART_PIXELS) {
    return hideFaults('Zoom in to see which things are at fault.');
  }
  const { pairs } = compareModes(scene, {
    mode,
    against: 'reference',
    view,
    zoom,
    turn,
    parallax: true,
  });
  panel.replaceChildren(...pairs.slice(0, LISTED_PAIRS).map(describePair));
  if (pairs.length === 0) panel.append(`Here ${mode} equals the reference picture.`);
  if (pairs.length > LISTED_PAIRS) panel.append(`and ${pairs.length - LISTED_PAIRS} more`);
}

function describePair({ front, back, pixels, cause }: ComparedPair): HTMLElement {
  const why = `${pixels.toLocaleString('en')} px${cause ? `, ${cause}` : ''}`;
  const [shown, hidden] = [front, back].map((thing) => element('b', describeThing(thing)));
  return element('p', shown, ' over ', hidden, ' ', element('small', why));
}
