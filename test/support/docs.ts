import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { ROOT } from './project.js';

export interface Fence {
  page: string;
  /** The line of the page on which the code starts. */
  line: number;
  language: string;
  code: string;
}

export const PAGES: string[] = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8');
}

export function fencesOf(page: string): Fence[] {
  const text = readPage(page);
  return Array.from(text.matchAll(/^ *```(\w*).*\n([^]*?)^ *```$/gm), (match) => ({
    page,
    line: text.slice(0, match.index).split('\n').length + 1,
    language: match[1],
    code: match[2],
  }));
}

/** Type-checks each script among the fences as a module in `folder`, and lists the faults. */
export function compileFences(fences: Fence[], folder: string, settings: object): string[] {
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...settings, allowJs: true, noEmit: true, moduleDetection: 'force' },
    folder,
    join(folder, 'tsconfig.json'),
  );
  const scripts = new Map(
    fences
      .filter(({ language }) => /^[jt]sx?$/.test(language))
      .map((fence, i) => [resolve(folder, `fence-${i}.${fence.language}`), fence]),
  );
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => scripts.get(resolve(name))?.code ?? ts.sys.readFile(name);
  const program = ts.createProgram(
    [...scripts.keys()],
    { ...options, pathsBasePath: folder },
    host,
  );

  const sources = [...scripts.keys()].map((name) => program.getSourceFile(name));
  const faults = sources.flatMap((source) => ts.getPreEmitDiagnostics(program, source));
  return faults.map(({ file, start = 0, messageText }) => {
    const fence = file && scripts.get(resolve(file.fileName));
    const place =
      fence && `${fence.page}:${fence.line + file.getLineAndCharacterOfPosition(start).line}`;
    return `${place ?? 'settings'}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
}
