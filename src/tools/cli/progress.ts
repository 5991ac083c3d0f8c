const QUIET_MS = 1500;
const LOG_INTERVAL_MS = 2000;

/**
 * Reports a job on standard error, once it has proved to be a long one: on one line that is
 * rewritten on a terminal, and a line now and then in a log.
 */
export function showProgress(label: string): (done: number, total: number) => void {
  const { stderr } = process;
  let nextReport = performance.now() + QUIET_MS;
  let shown = false;
  return (done, total) => {
    const finished = done >= total;
    if (finished ? !shown : performance.now() < nextReport) return;
    shown = true;
    const line = `${label}: ${Math.floor((100 * done) / total)}%`;
    stderr.write(stderr.isTTY ? `\r${line}${finished ? '\n' : ''}` : `${line}\n`);
    if (!stderr.isTTY) nextReport = performance.now() + LOG_INTERVAL_MS;
  };
}
