import { IsoView, loadScene, type Turn } from 'dimetric';
import { drawBoxes } from './box-overlay.js';
import { byId } from './dom.js';
import { FAILURES, NIGHT, VILLAGE, WORLDS, type Exhibit } from './exhibits.js';
import { hideFaults, listFaultsSoon } from './faults.js';
import { onFolder } from './folder-input.js';
import { mapsIn } from './folder-maps.js';
import { listExhibits, markCurrent } from './menu.js';
import { showProblem } from './problem.js';
import { readSettings, usualSettings, writeSettings, type Settings } from './settings.js';
import { SplitView } from './split-view.js';
import { TimeSlider } from './time-slider.js';
import { onToolbar, onTurn, showSettings } from './toolbar.js';

const view = new IsoView(byId('view'), { label: 'The demo world' });
/** Those that the history's entries name, by index. A dropped map has no address. */
const visited: Exhibit[] = [];
let exhibit = VILLAGE;
let settings = usualSettings(false);
let split: SplitView | null = null;
let stopPeople: (() => void) | undefined;
let loading: AbortController | undefined;
const slider = new TimeSlider(view, async () => {
  const {
    center: { x, y },
    zoom,
  } = view.camera;
  const kept = settings;
  await open(NIGHT);
  apply(kept);
  view.camera.setZoom(zoom);
  view.camera.setCenter(x, y);
});

function frame(): void {
  const padding = exhibit.frame ? 0 : Math.min(view.camera.width, view.camera.height) / 20;
  view.rig.fit({ rect: view.turn === 0 ? exhibit.frame : undefined, padding });
}

function apply(next: Settings): void {
  settings = next;
  showSettings(settings);
  view.mode = settings.mode;
  view.turn = settings.turn;
  view.world.show = settings.depth ? 'depth' : 'color';
  view.paused = settings.paused;
  byId('boxes').hidden = !settings.boxes;
  byId('left').parentElement!.classList.toggle('split', settings.split);
  if (settings.split)
    (split ??= new SplitView(view)).compare(settings.mode, exhibit.rightMode ?? 'zbuffer');
  else {
    split?.dispose();
    split = null;
  }
  const query = new URLSearchParams(exhibit.name ? { scene: exhibit.name } : {});
  writeSettings(query, settings, usualSettings(FAILURES.includes(exhibit)));
  history.replaceState(visited.indexOf(exhibit), '', `?${query}`);
}

/** Without `query` it was chosen in the page, and so gets an entry in the history. */
async function open(next: Exhibit, query?: URLSearchParams): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    view.scene = await loadScene(next.file, { files: next.files, signal });
  } catch (error) {
    if (!signal.aborted) showProblem((error as Error).message);
    return;
  }
  if (!query && next !== exhibit) history.pushState(null, '');
  if (!visited.includes(next)) visited.push(next);
  exhibit = next;
  markCurrent(exhibit);
  slider.show(exhibit);
  showProblem('');
  byId('title').textContent = exhibit.title;
  byId('story').textContent = exhibit.story;
  byId('warnings').textContent = view.scene.warnings.slice(0, 5).join('\n');
  hideFaults();
  stopPeople?.();
  if (exhibit.animate) {
    const advance = exhibit.animate(view.scene);
    stopPeople = view.on('frame', ({ delta }) => advance(view.paused ? 0 : delta));
  }
  apply(readSettings(query ?? new URLSearchParams(), usualSettings(FAILURES.includes(exhibit))));
  frame();
  document.body.dataset.scene = exhibit.name ?? exhibit.title;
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

onTurn((quarters) => apply({ ...settings, turn: ((settings.turn + quarters) % 4) as Turn }));

onFolder(async (folder) => {
  try {
    const maps = await mapsIn(await folder);
    listExhibits('dropped', maps, open);
    await open(maps[0]);
  } catch (error) {
    showProblem((error as Error).message);
  }
});

function openAddress(): void {
  const query = new URLSearchParams(location.search);
  const named = [...WORLDS, ...FAILURES].find(({ name }) => name === query.get('scene'));
  void open(named ?? visited[history.state as number] ?? VILLAGE, query);
}

listExhibits('worlds', WORLDS, open);
listExhibits('failures', FAILURES, open);
addEventListener('popstate', openAddress);
openAddress();
