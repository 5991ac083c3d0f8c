/** Work that can be spread over frames. It pauses after each turn. */
export type Turns<T> = Generator<void, T>;

/** The effort of a turn. */
export const TURN = 512;

/** Takes all the turns at once. */
export function finish<T>(turns: Turns<T>): T {
  for (;;) {
    const turn = turns.next();
    if (turn.done) return turn.value;
  }
}
