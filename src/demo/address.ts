import { FAILURES, VILLAGE, WORLDS, type Exhibit } from './exhibits.js';
import { readSettings, usualSettings, writeSettings, type Settings } from './settings.js';

/** What an address asks for. */
export interface Place {
  exhibit: Exhibit;
  settings: Settings;
  /** The title of a dropped map that the page no longer holds. The village stands in for it. */
  lostMap?: string;
}

export function usualSettingsOf(exhibit: Exhibit): Settings {
  return usualSettings(FAILURES.includes(exhibit));
}

/** `dropped` are the maps that the user has given this page, oldest first. */
export function readAddress(dropped: Exhibit[]): Place {
  const query = new URLSearchParams(location.search);
  const [name, map] = [query.get('scene'), query.get('map')];
  const named = [...WORLDS, ...FAILURES].find((one) => one.name === name);
  const exhibit = named ?? dropped.findLast(({ title }) => title === map);
  if (!exhibit && map)
    return { exhibit: VILLAGE, settings: usualSettingsOf(VILLAGE), lostMap: map };
  const usual = usualSettingsOf(exhibit ?? VILLAGE);
  // Links to `scene=night` are to the village after dark.
  if (name === 'night') usual.time = 1;
  return { exhibit: exhibit ?? VILLAGE, settings: readSettings(query, usual) };
}

export function writeAddress({ exhibit, settings }: Place): void {
  const query = new URLSearchParams(
    exhibit.name ? { scene: exhibit.name } : { map: exhibit.title },
  );
  writeSettings(query, settings, usualSettingsOf(exhibit));
  history.replaceState(null, '', `?${query}`);
}
