import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { BROWSER_FLAGS, BrowserError, findBrowser } from './find-browser.js';

const HOW_TO_INSTALL =
  'Install Chrome or Chromium (`apt install chromium`, or `npx playwright-core install chromium`), ' +
  'or set CHROME_PATH to one. The reference mode needs no browser.';
const CLOSING_MS = 5000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface Session {
  browser: Browser;
  child: ChildProcess;
  page: Promise<Page>;
}

let session: Session | undefined;
/** A signal is ending the process, once the browser has closed. */
let isEnding = false;
let lastJob: Promise<unknown> = Promise.resolve();

/** Seconds that the browser may take over one step before it counts as hung. */
function timeLimit(): number {
  return Number(process.env.DIMETRIC_TIMEOUT) || 180;
}

/** The first line of one of Playwright's errors, less the name of the call. */
function summarize(error: unknown): string {
  const text = stripVTControlCharacters(error instanceof Error ? error.message : String(error));
  return text.split('\n')[0].replace(/^\w+\.\w+: (Error: )?/, '');
}

/** Waits for the browser. Whatever goes wrong there, silence included, becomes a `BrowserError`. */
export async function awaitBrowser<T>(step: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const error = new Error(`no answer in ${timeLimit()} s (DIMETRIC_TIMEOUT sets this limit)`);
    timer = setTimeout(reject, timeLimit() * 1000, error);
  });
  try {
    return await Promise.race([step, silence]);
  } catch (cause) {
    throw new BrowserError(`the headless browser failed: ${summarize(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

async function launch(): Promise<Omit<Session, 'page'>> {
  const executablePath = await findBrowser();
  if (!executablePath) throw new BrowserError(`no browser was found. ${HOW_TO_INSTALL}`);
  const { chromium } = await import('playwright-core');

  // Playwright keeps the browser's process to itself, and we need it to let Node exit.
  const spawned: ChildProcess[] = [];
  const note = (message: unknown): unknown =>
    spawned.push((message as { process: ChildProcess }).process);
  subscribe('child_process', note);
  try {
    const browser = await chromium.launch({
      executablePath,
      args: BROWSER_FLAGS,
      timeout: timeLimit() * 1000,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return { browser, child: spawned.findLast((child) => child.spawnfile === executablePath)! };
  } catch (cause) {
    const message = `${executablePath} would not start: ${summarize(cause)}. ${HOW_TO_INSTALL}`;
    throw new BrowserError(message, { cause });
  } finally {
    unsubscribe('child_process', note);
  }
}

function keepNodeAlive(child: ChildProcess, alive: boolean): void {
  for (const handle of [child, ...(child.stdio as (Socket | null)[])]) {
    handle?.[alive ? 'ref' : 'unref']();
  }
}

function onIdle(): void {
  void stop();
}

function onSignal(signal: NodeJS.Signals): void {
  // A listener turns off the signal's usual effect, so raise it again if ours is the only one.
  isEnding = process.listenerCount(signal) === 1;
  void stop().finally(() => isEnding && process.kill(process.pid, signal));
}

async function start(): Promise<Session> {
  const [{ browser, child }, { default: script }] = await Promise.all([
    launch(),
    import('./page/main.js?script'),
  ]);
  const page = browser.newPage().then(async (blank) => {
    await blank.addScriptTag({ content: script });
    return blank;
  });
  process.on('beforeExit', onIdle);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return { browser, child, page };
}

async function stop(): Promise<void> {
  if (!session) return;
  const { browser, child } = session;
  session = undefined;
  process.off('beforeExit', onIdle);
  for (const signal of SIGNALS) process.off(signal, onSignal);
  keepNodeAlive(child, true);
  const lastResort = setTimeout(() => child.kill('SIGKILL'), CLOSING_MS);
  await browser.close().finally(() => clearTimeout(lastResort));
}

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = lastJob.then(job);
  lastJob = result.catch(() => undefined);
  return result;
}

/** Gives `job` the one headless page to itself, starting the browser if need be. */
export function withPage<T>(job: (page: Page) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    try {
      if (session && !session.browser.isConnected()) await stop();
      session ??= await start();
      return await job(await awaitBrowser(session.page));
    } catch (error) {
      // The browser did not fail: we closed it.
      if (isEnding) await new Promise(() => {});
      if (error instanceof BrowserError) await stop();
      throw error;
    } finally {
      if (session) keepNodeAlive(session.child, false);
    }
  });
}

/**
 * Closes the headless browser once its jobs are done; the next render starts another.
 * It also closes by itself when the process ends.
 */
export function closeBrowser(): Promise<void> {
  return inTurn(stop);
}
