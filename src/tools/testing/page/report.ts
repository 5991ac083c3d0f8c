// The script of the comparison report: the slider, and highlighting a pair on a click.

const both = document.querySelector<SVGSVGElement>('#both')!;
const slider = document.querySelector<HTMLInputElement>('#slider')!;
const buttons = [...document.querySelectorAll<HTMLButtonElement>('button')];
const wholePicture = both.getAttribute('viewBox')!;

/** How much of its surroundings, in pixels, a highlighted pair shows. */
const MARGIN = 96;
/** The frame stands off, so that it covers none of the pair's pixels. */
const FRAME_GAP = 6;

function set(selector: string, attributes: Record<string, string | number>): void {
  for (const element of document.querySelectorAll(selector)) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  }
}

function moveDivider(): void {
  const x = slider.valueAsNumber;
  set('#left-part rect', { width: x });
  set('#right-part rect', { x });
  set('#divider', { x1: x, x2: x });
}

function select(chosen: HTMLButtonElement | null): void {
  for (const button of buttons) button.setAttribute('aria-pressed', `${button === chosen}`);
  const [x, y, width, height] = (chosen?.dataset.bounds ?? '0 0 0 0').split(' ').map(Number);
  const around = `${x - MARGIN} ${y - MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
  set('svg', { viewBox: chosen ? around : wholePicture });
  const gap = chosen ? FRAME_GAP : 0;
  set('.frame, .halo', {
    x: x - gap,
    y: y - gap,
    width: width + 2 * gap,
    height: height + 2 * gap,
  });
  set('.highlight', { d: chosen?.dataset.pixels ?? '' });
  if (chosen) slider.valueAsNumber = x + width / 2;
  moveDivider();
}

function drag(event: PointerEvent): void {
  if (event.buttons !== 1) return;
  const toPicture = both.getScreenCTM()!.inverse();
  slider.valueAsNumber = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture).x;
  moveDivider();
}

slider.addEventListener('input', moveDivider);
both.addEventListener('pointerdown', drag);
both.addEventListener('pointermove', drag);
for (const button of buttons) {
  button.addEventListener('click', () =>
    select(button.getAttribute('aria-pressed') === 'true' ? null : button),
  );
}
moveDivider();

export {};
