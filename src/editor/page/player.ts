// The script of an exported page.
import { fetchFiles, IsoView, type Files, type Turn } from 'dimetric';

const { name, files: list } = JSON.parse(document.querySelector('script')!.text) as {
  name: string;
  files: [path: string, base64: string][];
};
const inline = new Map(list.map(([path, base64]) => [path, `data:;base64,${base64}`]));
const browser = fetchFiles();
const files: Files = {
  read: (path) => browser.read(inline.get(path) ?? path),
  readImage: (path) => browser.readImage(inline.get(path) ?? path),
};

document.title = name.replace(/(\.scene)?\.json$/i, '');
const view = new IsoView(document.querySelector('canvas')!, { src: name, files, label: name });
addEventListener('keydown', ({ key }) => {
  const step = { q: 3, e: 1 }[key.toLowerCase()];
  if (step) view.turn = ((view.turn + step) % 4) as Turn;
});
