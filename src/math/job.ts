/** Work that can be spread over frames. It pauses at each `yield`. */
export type Job<Result = void> = Generator<void, Result>;

/** Does all that is left of a job at once. */
export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}
