import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { build, defineConfig, type Alias, type Plugin, type Rolldown } from 'vite';

const root = import.meta.dirname;

/** The package's entry points, which the demo, the examples and the tests import by name. */
const entries: Record<string, string> = {
  'dimetric/art': 'src/tools/art/index.ts',
  'dimetric/core': 'src/core.ts',
  'dimetric/editor': 'src/editor/index.ts',
  'dimetric/element': 'src/bindings/element/index.ts',
  'dimetric/fiber': 'src/bindings/fiber/index.ts',
  'dimetric/react': 'src/bindings/react/index.ts',
  'dimetric/testing': 'src/tools/testing/index.ts',
  dimetric: 'src/index.ts',
};

const command = 'src/tools/cli/main.ts';
const sources = [command, ...Object.values(entries)];

/** What a page needs besides three is shipped with us, so that an import map has only two lines. */
const VENDORED = [
  '@rgrove/parse-xml',
  'color-name',
  'earcut',
  'fflate',
  'flatqueue',
  'fzstd',
  'idb-keyval',
  'jpeg-js/lib/decoder.js',
  'potpack',
  'preact',
  'preact/hooks',
  'preact/jsx-runtime',
  'preact/jsx-dev-runtime',
];

export const ENTRY_ALIASES: Alias[] = Object.entries(entries).map(([name, file]) => ({
  find: new RegExp(`^${name}$`),
  replacement: join(root, file),
}));

/**
 * Bundles a module and all that it imports: as `iife` for a plain script tag, three included, or
 * as `es` for a page that has three in its import map.
 */
async function bundleScript(
  entry: string,
  format: 'iife' | 'es' = 'iife',
): Promise<Rolldown.OutputChunk> {
  const [{ output }] = (await build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [scriptImports()],
    resolve: { alias: ENTRY_ALIASES },
    build: {
      write: false,
      lib: { entry, formats: [format], name: 'Dimetric' },
      rolldownOptions: {
        external: format === 'es' ? /^three(\/|$)/ : [],
        checks: { pluginTimings: false },
      },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0];
}

/** `import code from './page.js?script'`, or `?module`, gives that module's bundle, for Node to hand to a browser. */
export function scriptImports(): Plugin {
  const suffix = /\?(script|module)$/;
  return {
    name: 'script-imports',
    enforce: 'pre',
    resolveId: {
      filter: { id: suffix },
      async handler(source, importer) {
        const resolved = await this.resolve(source.replace(suffix, ''), importer, {
          custom: { toBundle: true },
        });
        return resolved && resolved.id + suffix.exec(source)![0];
      },
    },
    load: {
      filter: { id: suffix },
      async handler(id) {
        const format = id.endsWith('?module') ? 'es' : 'iife';
        const { code, moduleIds } = await bundleScript(id.replace(suffix, ''), format);
        for (const file of moduleIds) if (existsSync(file)) this.addWatchFile(file);
        // A source map would only hold the same string again.
        return { code: `export default ${JSON.stringify(code)};`, map: { mappings: '' } };
      },
    },
  };
}

/** On a branch that we never take, jpeg-js names `Buffer`. Parcel would want a polyfill for that. */
function withoutBuffer(): Plugin {
  return {
    name: 'without-buffer',
    transform: {
      filter: { id: /jpeg-js\/lib\/decoder\.js$/ },
      handler: (code) => ({ code: code.replace('Buffer.alloc(', 'new Uint8Array('), map: null }),
    },
  };
}

/** A shader is a string, out of which a user's minifier cannot take the comments. */
function shadersWithoutComments(): Plugin {
  return {
    name: 'shaders-without-comments',
    enforce: 'pre',
    load: {
      filter: { id: /\.glsl\?raw$/ },
      handler(id) {
        const code = readFileSync(id.replace('?raw', ''), 'utf8').replaceAll(/^ *\/\/.*\n/gm, '');
        return `export default ${JSON.stringify(code)};`;
      },
    },
  };
}

function elementScript(): Plugin {
  return {
    name: 'element-script',
    apply: 'build',
    async generateBundle() {
      const { code } = await bundleScript(entries['dimetric/element']);
      this.emitFile({ type: 'asset', fileName: 'iso-view.js', source: code });
    },
  };
}

// `--mode modules` keeps each module with all its exports, for the tests in Node.
export default defineConfig(({ mode }) => ({
  root,
  publicDir: false,
  plugins: [
    scriptImports(),
    withoutBuffer(),
    shadersWithoutComments(),
    mode !== 'modules' && elementScript(),
  ],
  resolve: { alias: ENTRY_ALIASES },
  // A fixed list: finding a dependency late would reload the page in the middle of a test.
  optimizeDeps: {
    noDiscovery: true,
    include: [
      'three',
      '@rgrove/parse-xml',
      'react',
      'react/jsx-dev-runtime',
      'react-dom/client',
      'react-dom/server',
      '@react-three/fiber',
      'preact',
      'preact/hooks',
      'preact/jsx-dev-runtime',
      'color-name',
      'jpeg-js/lib/decoder.js',
    ],
  },
  build: {
    target: 'es2022',
    minify: false,
    sourcemap: mode !== 'modules',
    license: { fileName: 'vendor/LICENSES.md' },
    reportCompressedSize: false,
    lib: {
      entry:
        mode === 'modules'
          ? globSync(['src/**/*.{ts,tsx}', '!**/*.d.ts', '!src/demo'], { cwd: root })
          : sources,
      formats: ['es'],
    },
    rolldownOptions: {
      external: (id) =>
        !/^[.\0]/.test(id) && !isAbsolute(id) && !VENDORED.includes(id) && !(id in entries),
      // Modules stay apart, so React's 'use client' stays at the top of its own.
      checks: { moduleLevelDirective: false },
      // Or else an import of constants is left bare, and esbuild warns our users of it.
      optimization: { inlineConst: false },
      // One file a module, so that a user's bundler can drop what they do not use.
      output: {
        preserveModules: true,
        preserveModulesRoot: 'src',
        // npm packs no folder named node_modules.
        entryFileNames: ({ name }) => `${name.replace(/.*node_modules/, 'vendor')}.js`,
      },
    },
  },
}));
