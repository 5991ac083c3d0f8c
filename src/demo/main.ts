import { IsoView, loadScene, turnWarnings, type Turn } from 'dimetric';
import { readAddress, usualSettingsOf, writeAddress } from './address.js';
import { drawBoxes } from './box-overlay.js';
import { setTimeOfDay } from './daylight.js';
import { byId } from './dom.js';
import { FAILURES, VILLAGE, WORLDS, type Exhibit } from './exhibits.js';
import { hideFaults, listFaultsSoon } from './faults.js';
import { onFolder, type Folder } from './folder-input.js';
import { mapsIn } from './folder-maps.js';
import { listExhibits, markCurrent } from './menu.js';
import { showProblem } from './problem.js';
import type { Settings } from './settings.js';
import { SplitView } from './split-view.js';
import { onTimeDrag, onToolbar, onTurn, showSettings } from './toolbar.js';

const LISTED_WARNINGS = 5;

const view = new IsoView(byId('view'), { label: 'The demo world' });
const dropped: Exhibit[] = [];
/** The title of a dropped map that the address named, and that the user was asked for again. */
let lostMap: string | undefined;
let exhibit = VILLAGE;
let settings = usualSettingsOf(exhibit);
let split: SplitView | null = null;
let stopPeople: (() => void) | undefined;
let loading: AbortController | undefined;

function frame(): void {
  const padding = exhibit.frame ? 0 : Math.min(view.camera.width, view.camera.height) / 20;
  view.rig.fit({ rect: exhibit.frame?.(view.scene, view.turn), padding });
}

function light(time: number): void {
  if (exhibit.hasDaylight) setTimeOfDay(view.scene, time);
}

function apply(next: Settings): void {
  settings = next;
  showSettings(settings);
  view.mode = settings.mode;
  if (view.turn !== settings.turn) {
    const { isFitted } = view.rig;
    view.turn = settings.turn;
    if (isFitted) frame();
  }
  view.world.show = settings.depth ? 'depth' : 'color';
  view.paused = settings.paused;
  light(settings.time);
  const warnings = [...turnWarnings(view.scene, view.turn), ...view.scene.warnings];
  byId('warnings').textContent = warnings.slice(0, LISTED_WARNINGS).join('\n');
  byId('boxes').hidden = !settings.boxes;
  document.querySelector('main')!.classList.toggle('split', settings.split);
  if (settings.split)
    (split ??= new SplitView(view)).compare(settings.mode, exhibit.rightMode ?? 'zbuffer');
  else {
    split?.dispose();
    split = null;
  }
  writeAddress({ exhibit, settings });
}

/**
 * Throws if it cannot be loaded, and gives false if another was opened meanwhile. Without settings
 * from the address it was chosen in the page, and so gets an entry in the history.
 */
async function open(next: Exhibit, fromAddress?: Settings): Promise<boolean> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    view.scene = await loadScene(next.file, { files: next.files, signal });
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  }
  if (!fromAddress && next !== exhibit) history.pushState(null, '');
  exhibit = next;
  markCurrent(exhibit);
  showProblem('');
  byId('title').textContent = exhibit.title;
  byId('story').textContent = exhibit.story;
  byId('daylight').hidden = !exhibit.hasDaylight;
  hideFaults();
  stopPeople?.();
  if (exhibit.animate) {
    const advance = exhibit.animate(view.scene);
    stopPeople = view.on('frame', ({ delta }) => advance(view.paused ? 0 : delta));
  }
  apply(fromAddress ?? usualSettingsOf(exhibit));
  frame();
  document.body.dataset.scene = exhibit.name ?? exhibit.title;
  return true;
}

function report({ message }: Error): void {
  showProblem(message);
}

function choose(chosen: Exhibit): void {
  open(chosen).catch(report);
}

/** Opens the first of its maps that can be read, and says why each before that could not. */
async function openFolder(folder: Promise<Folder>): Promise<void> {
  const maps = await mapsIn(await folder);
  dropped.push(...maps);
  listExhibits('dropped', maps, choose);
  const isAskedFor = ({ title }: Exhibit): number => Number(title === lostMap);
  const refusals: string[] = [];
  for (const map of maps.toSorted((a, b) => isAskedFor(b) - isAskedFor(a))) {
    try {
      if (!(await open(map))) return;
    } catch (error) {
      refusals.push((error as Error).message);
      continue;
    }
    if (refusals.length > 0) refusals.unshift(`This is ${map.title}, the first map that opens.`);
    break;
  }
  showProblem(refusals.slice(0, LISTED_WARNINGS).join('\n'));
}

async function openAddress(): Promise<void> {
  const place = readAddress(dropped);
  ({ lostMap } = place);
  if (!(await open(place.exhibit, place.settings)) || lostMap === undefined) return;
  showProblem(`${lostMap} was read from your own computer. Drop or choose its folder again.`);
}

view.on('render', () => {
  if (settings.boxes) drawBoxes(byId('boxes'), view);
  if (!settings.split) return;
  if (exhibit.animate && !settings.paused) hideFaults('Pause to see which things are at fault.');
  else listFaultsSoon(view);
});

onToolbar((patch) => {
  // The depth view has no wrong pixels to mark, so the two exclude each other.
  const excluded = { ...(patch.depth && { split: false }), ...(patch.split && { depth: false }) };
  apply({ ...settings, ...excluded, ...patch });
});
onTimeDrag(light);
onTurn((quarters) => apply({ ...settings, turn: ((settings.turn + quarters) % 4) as Turn }));
onFolder((folder) => void openFolder(folder).catch(report));

listExhibits('worlds', WORLDS, choose);
listExhibits('failures', FAILURES, choose);
addEventListener('popstate', () => void openAddress().catch(report));
openAddress().catch(report);
