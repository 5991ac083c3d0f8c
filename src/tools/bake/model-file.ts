import { unescape } from 'node:querystring';
import { Fields } from '../../formats/fields.js';
import { InputError, locate } from '../../formats/input-error.js';
import { resolvePath } from '../../formats/paths.js';
import { decodeText, parseJson } from '../../formats/text.js';
import { readInputFile } from '../testing/files.js';
import { checkModel } from './model-checks.js';
import { uriOfPart } from './page/requests.js';

/** A glTF model, with all that it refers to. */
export interface ModelFile {
  /** Each `uri` in it is the `uriOfPart` of one of `parts`. */
  json: object;
  parts: Uint8Array[];
  /** The files that were read. */
  paths: string[];
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Reads a `.glb` or a `.gltf`, whatever its name, so that the browser has nothing to fetch. */
export async function readModel(file: string): Promise<ModelFile> {
  const { text, body } = openContainer(await readInputFile(file), file);
  const root = new Fields(parseJson(decodeText(text, file), file), file);
  const version = root.child('asset').string('version', 'none');
  if (!version.startsWith('2.')) throw root.mismatch('asset', 'the "version" of glTF 2');

  const model: ModelFile = { json: root.values, parts: [], paths: [file] };
  const adopt = (owner: Fields, bytes: Uint8Array): void => {
    Object.assign(owner.values, { uri: uriOfPart(model.parts.push(bytes) - 1) });
  };
  for (const [index, buffer] of root.children('buffers').entries()) {
    const bytes = buffer.has('uri') ? await readLinked(buffer, model) : index === 0 && body;
    // A buffer with no bytes is the stand-in for a compressed one.
    if (!bytes) continue;
    const length = buffer.integer('byteLength');
    if (bytes.length < length) {
      throw buffer.error(`is cut short: it has ${bytes.length} of its ${length} bytes`);
    }
    adopt(buffer, bytes);
  }
  for (const image of root.children('images')) {
    if (image.has('uri')) adopt(image, await readLinked(image, model));
  }
  checkModel(root);
  return model;
}

function openContainer(bytes: Uint8Array, file: string): { text: Uint8Array; body?: Uint8Array } {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = buffer.toString('latin1', 0, 64);
  const refuse = (reason: string): InputError => new InputError(reason, { file });
  if (start.startsWith('version https://git-lfs')) {
    throw refuse('is a Git LFS pointer, not a model; run `git lfs pull`');
  }
  if (!start.startsWith('glTF')) {
    // What may come before the brace: a byte-order mark, white space, and the zeros of UTF-16.
    if (/^[^!-~]*(\{|$)/.test(start) && bytes.length > 0) return { text: bytes };
    throw refuse('is not a glTF model; export it as .glb or .gltf');
  }
  const slice = (from: number, length: number): Buffer => {
    if (from + length > buffer.length) throw refuse('the file is cut short');
    return buffer.subarray(from, from + length);
  };
  const header = slice(0, GLB_HEADER_BYTES);
  if (header.readUInt32LE(4) !== 2) throw refuse('is not glTF 2; export it again');
  const chunks: Record<string, Buffer | undefined> = {};
  for (let at = GLB_HEADER_BYTES; at < header.readUInt32LE(8);) {
    const label = slice(at, CHUNK_HEADER_BYTES);
    const chunk = slice(at + CHUNK_HEADER_BYTES, label.readUInt32LE(0));
    chunks[label.toString('latin1', 4)] ??= chunk;
    at += CHUNK_HEADER_BYTES + chunk.length;
  }
  if (!chunks.JSON) throw refuse('has no JSON chunk');
  return { text: chunks.JSON, body: chunks['BIN\0'] };
}

/** A `uri` should be percent-encoded, but some exporters write the file's name as it is. */
async function readLinked(owner: Fields, { paths }: ModelFile): Promise<Uint8Array> {
  const uri = owner.string('uri');
  const isData = /^data:/i.test(uri);
  const names = isData ? [uri] : [...new Set([unescape(uri), uri])];
  let failure: unknown;
  for (const path of names.map((name) => resolvePath(owner.file, name))) {
    try {
      const bytes = await readInputFile(path);
      if (!isData) paths.push(path);
      return bytes;
    } catch (error) {
      failure ??= error;
    }
  }
  const reason = isData ? 'the embedded data is damaged' : locate(failure, {}).message;
  throw new InputError(reason, owner.at('uri'), { cause: failure });
}
