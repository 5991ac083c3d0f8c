const DIRECTIONS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};
const USED = ['Space', 'KeyF', ...Object.values(DIRECTIONS).flat()];

/** Turns the keys that are held into a direction on the screen. */
export function readKeys(player: {
  steer(x: number, y: number): void;
  jump(): void;
  strike(): void;
}): void {
  const held = new Set<string>();
  const pressed = (codes: string[]): number => Number(codes.some((code) => held.has(code)));
  const { left, right, up, down } = DIRECTIONS;
  const steer = (): void =>
    player.steer(pressed(right) - pressed(left), pressed(down) - pressed(up));

  addEventListener('keydown', (event) => {
    if (!USED.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    // Space presses the button that has the focus.
    if (event.code === 'Space' && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (event.code === 'Space') player.jump();
    if (event.code === 'KeyF') player.strike();
    held.add(event.code);
    steer();
  });
  addEventListener('keyup', (event) => {
    if (held.delete(event.code)) steer();
  });
  // A key that is let go in another window sends no event here.
  addEventListener('blur', () => {
    held.clear();
    steer();
  });
}
