import { byId } from './dom.js';

/** A folder's files by path. Each is opened only when it is asked for. */
export type Folder = Map<string, () => Promise<File>>;

/** Calls `open` with each folder, or set of files, that the user drops on the page or chooses. */
export function onFolder(open: (folder: Promise<Folder>) => void): void {
  const input = byId<HTMLInputElement>('folder');
  byId('choose').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    const files = [...input.files!];
    // Or else choosing the same folder again would be no change.
    input.value = '';
    open(
      Promise.resolve(new Map(files.map((file) => [file.webkitRelativePath, async () => file]))),
    );
  });

  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dragging');
  });
  addEventListener('dragleave', () => classList.remove('dragging'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    classList.remove('dragging');
    const items = [...(event.dataTransfer?.items ?? [])];
    const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length > 0) open(collect(entries, new Map()));
  });
}

async function collect(entries: FileSystemEntry[], folder: Folder): Promise<Folder> {
  for (const entry of entries) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isFile) {
      const file = entry as FileSystemFileEntry;
      folder.set(entry.fullPath.slice(1), () => new Promise((done, fail) => file.file(done, fail)));
      continue;
    }
    // A reader gives a large folder in batches, and an empty one at the end.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((done, fail) => reader.readEntries(done, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      await collect(batch, folder);
    }
  }
  return folder;
}
