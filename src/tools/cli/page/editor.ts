import { IsoEditorElement, type LevelStore } from 'dimetric/editor';
import { zipSync } from 'fflate';
import { LEVEL_ENTRY, LEVEL_HEADER, type OpenedLevel } from './editor-calls.js';

const id = document.documentElement.dataset.level!;
let paths: string[] = [];

async function call(route: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(route, { ...init, headers: { [LEVEL_HEADER]: id } }).catch(
    (cause: unknown) => {
      throw new Error('`dimetric edit` has stopped; start it again', { cause });
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const store: LevelStore = {
  id,
  async open() {
    const level = (await (await call('level')).json()) as OpenedLevel;
    paths = level.paths;
    return level;
  },
  version: async () => (await call('version')).json(),
  async read(path) {
    const response = await call(`file?${new URLSearchParams({ path })}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  list: async () => paths.filter((path) => !path.includes('/')),
  async save(text, art, version) {
    const entries = { ...Object.fromEntries(art), [LEVEL_ENTRY]: new TextEncoder().encode(text) };
    const body = zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>;
    const route = version === null ? 'level' : `level?${new URLSearchParams({ version })}`;
    return (await call(route, { method: 'PUT', body })).json();
  },
};

const element = Object.assign(new IsoEditorElement(), { store });
element.style.cssText = 'position: fixed; inset: 0; height: auto';
element.addEventListener('change', () => {
  const { name, isSaved } = element.editor!.level;
  document.title = `${isSaved ? '' : '• '}${name} – Dimetric`;
});
document.body.append(element);
element.focus();
