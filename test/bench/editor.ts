// The editor on a level of 512 × 512 cells with 20,000 things, in a browser that does not draw.
import { chromium, type Page } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { BROWSER_FLAGS, findBrowser } from '../../src/tools/testing/find-browser.js';
import { ENTRY_ALIASES, scriptImports } from '../../vite.config.js';
import { ROOT } from '../support/project.js';
import { median } from './stats.js';

const ROUNDS = 15;
const ADDRESS = 'http://127.0.0.1/';

const SET_UP = `(async () => {
  const editor = (window.editor = await document.querySelector('iso-editor').ready);
  const { scene, view } = editor;
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 511, maxY: 511 }, scene.terrain.get(0, 0));
  const kinds = ['oak', 'pine', 'bush', 'rock', 'crate'].map((name) => ({ image: 'kit/' + name }));
  const each = (of) => Array.from({ length: 20000 }, (_, i) => of(i));
  const cell = (i) => (i * 104729) % 512 ** 2;
  scene.addMany(each((i) => kinds[i % 5]), each((i) => (cell(i) % 512) + 0.5), each((i) => (cell(i) >> 9) + 0.5), each(() => 2));
  editor.commit();
  view.rig.centerOn([256, 256, 2], { zoom: 1 });
})()`;

/** Each is given the number of its round. A stroke crosses eight cells. */
const STROKE = `editor.stroke(...[0, 2, 4, 6, 8].map((step) => [250 + step, 249.5 + round, 2]))`;
const ACTIONS = {
  paint: [`editor.use('paint', 'brush')`, STROKE],
  undo: [`editor.use('paint', 'brush')`, `editor.undo()`],
  land: [`editor.use('land', 'raise')`, STROKE],
  select: [`editor.use('select')`, `editor.stroke([246 + round / 8, 256, 2], [268, 254, 2])`],
};

/** An object that is another after each action. */
const MARK = `editor.selection.size > 0 ? editor.selection : editor.level.history.state`;

export type EditorAction = keyof typeof ACTIONS;

let measured: Promise<Record<EditorAction, number>> | undefined;

/** The main thread's CPU time for an action, with the panels, the draft and the frames that follow it. */
export async function measureEditor(action: EditorAction): Promise<number> {
  return (await (measured ??= measureAll()))[action];
}

async function measureAll(): Promise<Record<EditorAction, number>> {
  const [{ output }] = (await build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    plugins: [scriptImports()],
    resolve: { alias: ENTRY_ALIASES },
    build: {
      write: false,
      minify: false,
      lib: { entry: 'src/editor/index.ts', formats: ['iife'], name: 'Editor' },
    },
  })) as Rolldown.RolldownOutput[];
  const args = [...BROWSER_FLAGS, '--disable-gl-drawing-for-tests'];
  const browser = await chromium.launch({ executablePath: await findBrowser(), args });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const body = '<body style="margin: 0"><iso-editor></iso-editor>';
    await page.route(ADDRESS, (route) => route.fulfill({ contentType: 'text/html', body }));
    await page.goto(ADDRESS);
    await page.addScriptTag({ content: output[0].code });
    await page.evaluate(SET_UP);
    const results: Record<string, number> = {};
    for (const [name, [choose, act]] of Object.entries(ACTIONS))
      results[name] = await time(page, choose, act);
    return results;
  } finally {
    await browser.close();
  }
}

async function time(page: Page, choose: string, act: string): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const threadMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime')!.value;
  };
  const run = (code: string, round = 0): Promise<unknown> =>
    page.evaluate(`(async (round) => {
      ${code};
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    })(${round})`);
  await run(choose);
  await page.waitForFunction('!editor.level.draft.isBehind');
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const mark = await page.evaluateHandle(MARK);
    const before = await threadMs();
    await run(act, round);
    times.push((await threadMs()) - before);
    const now = await page.evaluateHandle(MARK);
    if (await page.evaluate(([a, b]) => a === b, [mark, now]))
      throw new Error(`${act} did nothing`);
  }
  return median(times);
}
