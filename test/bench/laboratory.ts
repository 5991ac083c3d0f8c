import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium, type Browser, type CDPSession, type JSHandle, type Page } from 'playwright-core';
import { build, preview, type Alias, type PreviewServer } from 'vite';
import { BROWSER_FLAGS, findBrowser } from '../../src/tools/testing/find-browser.js';
import { ROOT } from '../support/project.js';
import type { Trial } from './page/measure.js';
import type { EngineName } from './scenes.js';

export const CANVAS = { width: 1280, height: 720 };

const BENCH = import.meta.dirname;
// Isolation gives the page a clock that ticks in microseconds.
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const SOFTWARE = /SwiftShader|llvmpipe|Software|Basic Render/i;

export interface OpenPage {
  page: Page;
  devtools: CDPSession;
  /** The JavaScript heap and its array buffers, after a collection. */
  heapMB: () => Promise<number>;
}

export interface OpenTrial extends OpenPage {
  trial: JSHandle<Trial>;
}

async function launch(args: string[]): Promise<Browser> {
  return chromium.launch({ executablePath: await findBrowser(), args });
}

async function gpuName(flags: string[]): Promise<string | undefined> {
  const browser = await launch(flags);
  const page = await browser.newPage();
  const name = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const info = gl?.getExtension('WEBGL_debug_renderer_info');
    return info ? (gl!.getParameter(info.UNMASKED_RENDERER_WEBGL) as string) : undefined;
  });
  await browser.close();
  return name;
}

/** The flags for Chromium on the machine's GPU if it has one, and else on SwiftShader. */
async function chooseDriver(): Promise<{ flags: string[]; gpu: string }> {
  const real = ['--enable-gpu'];
  const gpu = await gpuName(real);
  if (gpu && !SOFTWARE.test(gpu)) return { flags: real, gpu };
  return { flags: BROWSER_FLAGS, gpu: (await gpuName(BROWSER_FLAGS)) ?? 'none' };
}

/** Leads each entry point to its source, wherever that lies in this checkout. */
function aliasesOf(checkout: string): Alias[] {
  const { exports } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  return ['', '/core', '/element', '/react'].map((entry) => ({
    find: new RegExp(`^dimetric${entry}$`),
    replacement: resolve(checkout, exports[`.${entry}`].default.replace(/dist(.*)js$/, 'src$1ts')),
  }));
}

/** Bundles modules of the benchmark, by their names in the output, with a checkout's Dimetric. */
async function bundle(
  modules: Record<string, string>,
  checkout: string,
  outDir: string,
): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliasesOf(checkout), dedupe: ['react', 'react-dom'] },
    build: {
      outDir,
      emptyOutDir: false,
      minify: false,
      sourcemap: 'hidden',
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: Object.fromEntries(
          Object.entries(modules).map(([name, file]) => [name, join(BENCH, file)]),
        ),
        preserveEntrySignatures: 'exports-only',
        output: { entryFileNames: '[name].js' },
      },
    },
  });
}

/** A production build of each engine, a server for them, and the browsers. */
export class Laboratory {
  private constructor(
    /** Holds the bundles. */
    readonly folder: string,
    private readonly server: PreviewServer,
    readonly browser: Browser,
    /** It takes WebGL's calls as the other does, and drops those that draw. */
    private readonly blindBrowser: Browser,
    readonly gpu: string,
  ) {}

  /** `baseline` is the checkout whose Dimetric is the engine of that name. */
  static async open(engines: EngineName[], baseline = ROOT, walks = false): Promise<Laboratory> {
    const outDir = mkdtempSync(join(tmpdir(), 'dimetric-bench-'));
    const modules: Record<string, string> = { measure: 'page/measure.ts' };
    for (const engine of engines) {
      if (engine === 'baseline')
        await bundle({ baseline: 'engines/dimetric.ts' }, baseline, outDir);
      else modules[engine] = `engines/${engine}.ts`;
    }
    await bundle(modules, ROOT, outDir);
    if (walks) await bundle({ endless: 'page/endless.ts' }, ROOT, join(outDir, 'walk'));
    symlinkSync(join(ROOT, 'assets'), join(outDir, 'art'), 'junction');
    writeFileSync(join(outDir, 'index.html'), '<!doctype html><body style="margin: 0">');
    symlinkSync(join(ROOT, '../shared/tiled'), join(outDir, 'tiled'), 'junction');
    const server = await preview({
      configFile: false,
      logLevel: 'error',
      build: { outDir },
      preview: { port: 0, host: '127.0.0.1', headers: ISOLATION },
    });
    const { flags, gpu } = await chooseDriver();
    const blindFlags = [...flags, '--disable-gl-drawing-for-tests'];
    const [browser, blindBrowser] = await Promise.all([launch(flags), launch(blindFlags)]);
    return new Laboratory(outDir, server, browser, blindBrowser, gpu);
  }

  /** Runs `job` on a fresh page, in a process of its own, that has loaded only that engine. */
  withTrial<T>(
    engine: EngineName,
    job: (open: OpenTrial) => Promise<T>,
    options?: { viewport?: typeof CANVAS; draws?: boolean },
  ): Promise<T> {
    const start = `Promise.all([import('/measure.js'), import('/${engine}.js')])
      .then(([{ Trial }, { engine }]) => new Trial(engine))`;
    const run = async (open: OpenPage): Promise<T> =>
      job({ ...open, trial: await open.page.evaluateHandle<Trial>(start) });
    return this.withPage(run, options);
  }

  async withPage<T>(
    job: (open: OpenPage) => Promise<T>,
    { viewport = CANVAS, draws = true } = {},
  ): Promise<T> {
    const page = await (draws ? this.browser : this.blindBrowser).newPage({ viewport });
    try {
      await page.goto(this.server.resolvedUrls!.local[0]);
      const devtools = await page.context().newCDPSession(page);
      const heapMB = async (): Promise<number> => {
        // Array buffers are freed a collection late.
        for (let i = 0; i < 2; i++) await devtools.send('HeapProfiler.collectGarbage');
        const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
        return (usedSize + backingStorageSize) / 1e6;
      };
      return await job({ page, devtools, heapMB });
    } finally {
      await page.close();
    }
  }

  /** The CPU time that the browser's processes have used so far, on all their threads. */
  async cpuSeconds(): Promise<number> {
    const session = await this.browser.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    await session.detach();
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  }

  async close(): Promise<void> {
    await Promise.all([this.browser.close(), this.blindBrowser.close()]);
    await this.server.close();
    rmSync(this.folder, { recursive: true });
  }
}
