import '../../src/bindings/element/index.js';
import { CellCursor, IsoView, Labels } from '../../src/index.js';

const violations: string[] = [];
document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
  violations.push(`${effectiveDirective} ${blockedURI}`);
});

export async function show() {
  const view = new IsoView(document.querySelector('body > canvas') as HTMLCanvasElement, {
    zoom: 1,
  });
  // This shows the view's message.
  await view.load('missing.json').catch(() => {});
  await view.load('scene.json');
  new Labels(view).add('A label', { x: 0, y: 0, z: 2 });
  new CellCursor(view);
  await document.querySelector('iso-view')!.view!.load('scene.json');
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);

  const before = [...violations];
  const isEnforced = await fetch('data:,').then(
    () => false,
    () => true,
  );
  return { violations: before, isEnforced };
}
